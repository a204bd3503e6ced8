// Runs one step of a sheet's plan, in a PDF viewer or a browser. It knows no rule of any game:
// the plan's tables were worked out beforehand. `read(name)` gives the text that a control holds.
// Written in ES3, for the sake of older PDF viewers.
function runStep(plan, step, read) {
  function run(inner) {
    return runStep(plan, inner, read);
  }
  function entered(name) {
    return read(name).replace(/^\s+|\s+$/g, "");
  }
  function place(list, item) {
    for (var at = 0; at < list.length; at++) if (list[at] === item) return at;
    return -1;
  }
  var i, text, at, total = 0;
  switch (step.kind) {
    case "constant":
      return step.text;
    case "readhidden":
      return read(step.name);
    case "readnumber":
      text = entered(step.name);
      if (text === "") return step.fallback;
      var number = readTyped(text, step.decimal_mark);
      if (!number || (number.over * step.parts) % number.under !== 0) return "";
      total = (number.over * step.parts) / number.under;
      return step.low * step.parts <= total && total <= step.high * step.parts ? String(total) : "";
    case "readchoice":
      text = entered(step.name);
      if (text === "") return step.fallback;
      at = place(step.labels, text);
      return at < 0 ? "" : step.tokens[at];
    case "countfilled":
      for (i = 0; i < step.names.length; i++) if (entered(step.names[i]) !== "") total++;
      return String(total);
    case "readtable":
      var table = plan.tables[step.table];
      for (i = 0; i < step.keys.length; i++) {
        at = place(table.axes[i], run(step.keys[i]));
        if (at < 0) return "";
        total = total * table.axes[i].length + at;
      }
      return table.results[total];
    case "add":
      var terms = step.plus.concat(step.minus);
      for (i = 0; i < terms.length; i++) {
        text = run(terms[i]);
        if (text === "") return "";
        total += i < step.plus.length ? Number(text) : -Number(text);
      }
      return String(total);
    case "ifelse":
      text = run(step.condition);
      return text && run(text === "0" ? step.otherwise : step.then);
    case "formatinteger":
      return run(step.number).replace("-", "\u2212");
    case "join":
      var joined = "";
      for (i = 0; i < step.parts.length; i++) {
        text = run(step.parts[i]);
        if (text === "") return "";
        joined += text;
      }
      return joined;
  }
  return "";
}

// A number that a player typed, as the fraction {over, under}. It is null if the text is not a
// number, or could be either of two. `typed_numbers.py` does the same.
function readTyped(text, decimalMark) {
  var fractions = { "\u00bc": "1/4", "\u00bd": "1/2", "\u00be": "3/4", "\u2153": "1/3", "\u2154": "2/3" };
  text = text
    .replace(/[\uff01-\uff5e]/g, function (wide) { return String.fromCharCode(wide.charCodeAt(0) - 0xfee0); })
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[\t\u00a0\u2009\u202f\u3000]/g, " ")
    .replace(/\u2019/g, "'")
    .replace(/\u2044/g, "/")
    .replace(/[\u00bc-\u00be\u2153\u2154]/g, function (sign) { return " " + fractions[sign]; });
  if (decimalMark === ",") text = text.replace(/[.,]/g, function (mark) { return mark === "." ? "," : "."; });
  var signed = /^ *([-+]?) *(.*?) *$/.exec(text);
  if (!signed || signed[2] === "") return null;
  var sign = signed[1] === "-" ? -1 : 1;
  var found = /^(?:([0-9]{1,8}) +)?([0-9]{1,3})\/([0-9]{1,3})$/.exec(signed[2]);
  if (found) {
    var over = Number(found[2]), under = Number(found[3]);
    return 0 < over && over < under ? { over: sign * (Number(found[1] || 0) * under + over), under: under } : null;
  }
  found = /^([1-9][0-9]{0,2}(?:[,' ][0-9]{3}){1,2}|[0-9]{0,9})(?:\.([0-9]{1,3}))?$/.exec(signed[2]);
  if (!found || /^[1-9][0-9]{0,2}\.[0-9]{3}$/.test(signed[2])) return null;
  var places = found[2] || "";
  return { over: sign * Number(found[1].replace(/[^0-9]/g, "") + places), under: Math.pow(10, places.length) };
}

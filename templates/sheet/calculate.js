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
    case "held":
      return read(step.name);
    case "typed":
      text = entered(step.name);
      if (text === "") return step.fallback;
      var found = /^(?:\+|([-\u2212\u2013]))? *([0-9]{1,15})$/.exec(text);
      if (!found) return "";
      total = found[1] ? 0 - parseInt(found[2], 10) : parseInt(found[2], 10);
      return step.low <= total && total <= step.high ? String(total) : "";
    case "chosen":
      text = entered(step.name);
      if (text === "") return step.fallback;
      at = place(step.labels, text);
      return at < 0 ? "" : step.tokens[at];
    case "count":
      for (i = 0; i < step.names.length; i++) if (entered(step.names[i]) !== "") total++;
      return String(total);
    case "look":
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
    case "pick":
      text = run(step.condition);
      return text && run(text === "0" ? step.otherwise : step.then);
    case "numeral":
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

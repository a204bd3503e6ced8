// What the PDF's fields and pages call. `sheetPlan` and `segments` are set before this script.

// pdf.js gives scripts `2,000` as 2. Only a field's own events carry the text as it was typed.
var typedTexts = {};

function rememberTyped(event) {
  typedTexts["field " + event.target.name] = String(event.value);
}

function textOfField(form, name) {
  var field = form.getField(name);
  var text = String(field.valueAsString);
  var typed = typedTexts["field " + name];
  if (typed !== undefined && String(parseFloat(typed.replace(",", "."))) === text) return typed;
  return field.type === "checkbox" && text === "Off" ? "" : text;
}

function calculateField(form, index) {
  return runStep(sheetPlan, sheetPlan.steps[index].step, function (name) {
    return textOfField(form, name);
  });
}

// A clock's segment is filled while its tick is on.
function showWedges(form) {
  for (var index = 0; index < segments.length; index++) {
    var wedge = form.getField(segments[index] + " wedge");
    var isEmpty = textOfField(form, segments[index]) === "";
    if (wedge.hidden !== isEmpty) wedge.hidden = isEmpty;
  }
}

// The file may have been edited in a viewer that runs no scripts. Calculating without need would
// make the viewer ask to save a file that was only read.
function refreshIfStale(form) {
  showWedges(form);
  for (var index = 0; index < sheetPlan.steps.length; index++) {
    var held = textOfField(form, sheetPlan.steps[index].name);
    var result = calculateField(form, index);
    var asNumber = isNaN(result.replace(",", ".")) ? result : parseFloat(result.replace(",", "."));
    if (held !== result && held !== String(asNumber)) return form.calculateNow();
  }
}

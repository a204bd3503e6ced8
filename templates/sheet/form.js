// What a calculated field of the PDF calls. `sheetPlan` is set before this script.
function calculateField(form, index) {
  return runStep(sheetPlan, sheetPlan.steps[index].step, function (name) {
    var field = form.getField(name);
    var text = String(field.valueAsString);
    return field.type === "checkbox" && text === "Off" ? "" : text;
  });
}

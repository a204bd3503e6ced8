// The names of the inputs for want of which a step is empty. Of an `if`, only the branch that is
// taken counts, and a look-up that has its keys but no entry waits for nothing.
function awaitedInputs(plan, steps, top, read) {
  const names = new Set();
  const followed = new Set();
  function follow(step) {
    if (followed.has(step) || runStep(plan, step, read) !== "") return;
    followed.add(step);
    if (step.kind === "readnumber" || step.kind === "readchoice") names.add(step.name);
    else if (step.kind === "readhidden") follow(steps.get(step.name));
    else if (step.kind === "ifelse") {
      const condition = runStep(plan, step.condition, read);
      follow(condition === "" ? step.condition : condition === "0" ? step.otherwise : step.then);
    } else [step.keys, step.plus, step.minus, step.parts, step.number].flat().filter(Boolean).forEach(follow);
  }
  follow(top);
  return [...names];
}

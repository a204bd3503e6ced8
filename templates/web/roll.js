// Rolls on a table when it, or its button, is clicked.
(() => {
  "use strict";

  // Reads a list such as "2:0.25 3:0.5 4:0.25".
  function listed(results, key) {
    return results.split(" ").filter(Boolean).map((pair) => {
      const [number, chance] = pair.split(":");
      return { key, number, chance: Number(chance) };
    });
  }

  function resultsOf(figure) {
    return [...figure.querySelectorAll("[data-results]")].flatMap((key) => listed(key.dataset.results, key));
  }

  function pick(results) {
    let left = Math.random() * results.reduce((sum, result) => sum + result.chance, 0);
    return results.find((result) => (left -= result.chance) < 0) ?? results.at(-1);
  }

  // The cells that a key leads to: below it in a transposed table, otherwise beside it.
  function cellsOf(key) {
    if (key.closest("thead")) {
      return [...key.closest("table").tBodies[0].rows].map((row) => row.cells[key.cellIndex]);
    }
    const beside = [...key.parentElement.cells].slice(key.cellIndex + 1);
    const end = beside.findIndex((cell) => cell.matches("[data-results], .fold"));
    return end < 0 ? beside : beside.slice(0, end);
  }

  // A cell's content as it prints, with its dice, pictures and footnote calls.
  function copyOf(cell) {
    const copy = document.createElement("span");
    copy.append(...cell.cloneNode(true).childNodes);
    for (const named of copy.querySelectorAll("[id]")) named.removeAttribute("id");
    for (const call of copy.querySelectorAll("[data-dice]")) call.after(" → ", ...answerTo(call));
    return copy;
  }

  // Dice in a result give a number. If the result names a table, that is how often to roll on it.
  function answerTo(call) {
    const { number } = pick(listed(call.dataset.dice));
    if (!call.dataset.then || number <= 0) return [bold(call.dataset.then ? "0" : number)];
    const figure = document.querySelector(`figure[data-table="${call.dataset.then}"]`);
    const rolls = Array.from({ length: Number(number) }, () => shown(cellsOf(pick(resultsOf(figure)).key)));
    return rolls.flatMap((result, index) => [index ? " [" : "[", ...result, "]"]);
  }

  function bold(number) {
    const element = document.createElement("b");
    element.textContent = number.replace("-", "−");
    return element;
  }

  function shown(cells) {
    const filled = cells.filter((cell) => cell.textContent.trim() || cell.querySelector("img, svg"));
    return filled.flatMap((cell, index) => (index ? [" · ", copyOf(cell)] : [copyOf(cell)]));
  }

  function roll(figure, output) {
    const { key, number } = pick(resultsOf(figure));
    const cells = cellsOf(key);
    for (const cell of figure.querySelectorAll(".rolled")) cell.classList.remove("rolled");
    for (const cell of [key, ...cells]) cell.classList.add("rolled");
    output.replaceChildren(bold(number), " ", ...shown(cells));
  }

  for (const figure of document.querySelectorAll("figure[data-roll]")) {
    const roller = document.getElementById("_roller").content.firstElementChild.cloneNode(true);
    const [button, output] = roller.children;
    button.append(` ${figure.dataset.roll}`);
    figure.append(roller);
    button.addEventListener("click", () => roll(figure, output));
    figure.querySelector("table").addEventListener("click", (event) => {
      const isSelecting = event.detail === 1 && !getSelection().isCollapsed;
      if (!event.target.closest("a") && !isSelecting) roll(figure, output);
    });
    // Quick clicks are several rolls, not a wish to select a word.
    figure.querySelector("table").addEventListener("mousedown", (event) => {
      if (event.detail > 1) event.preventDefault();
    });
  }
})();

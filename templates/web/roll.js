// Rolls on a table when it, or its button, is clicked.
(() => {
  "use strict";

  function resultsOf(figure) {
    return [...figure.querySelectorAll("[data-results]")].flatMap((key) =>
      key.dataset.results.split(" ").filter(Boolean).map((pair) => {
        const [number, chance] = pair.split(":");
        return { key, number, chance: Number(chance) };
      }),
    );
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
    return copy;
  }

  function roll(figure, output) {
    const { key, number } = pick(resultsOf(figure));
    const cells = cellsOf(key);
    for (const cell of figure.querySelectorAll(".rolled")) cell.classList.remove("rolled");
    for (const cell of [key, ...cells]) cell.classList.add("rolled");
    const total = document.createElement("b");
    total.textContent = number.replace("-", "−");
    const results = cells.filter((cell) => cell.textContent.trim() || cell.querySelector("img, svg"));
    output.replaceChildren(total, ...results.flatMap((cell, index) => [index ? " · " : " ", copyOf(cell)]));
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

// Rolls a calculated field: by the odds worked out for its `roll`, or else as the dice that it shows.
const DICE_TEXT = /^(?=.*d)(?:(?:^|[+\u2212-])(?:(?:[1-9]\d?)?d[1-9]\d{0,2}|\d{1,4}))+$/;

// A function that rolls and returns the result in words, or null if there is nothing to roll.
// `odds` is undefined for a field with no `roll`.
function rollerFor(text, odds) {
  if (odds !== undefined) return text && odds ? () => rollByOdds(JSON.parse(odds)) : null;
  const dice = text.replace(/\s*([+\u2212-])\s*/g, "$1");
  return DICE_TEXT.test(dice) && /^[\dd]/.test(dice) ? () => rollDiceText(dice) : null;
}

// Each result comes with the chance of it or of an earlier one.
function rollByOdds(results) {
  const luck = Math.random();
  return results.find(([, chance]) => luck < chance)[0];
}

function rollDiceText(dice) {
  let total = 0;
  const terms = Array.from(dice.matchAll(/(^|[+\u2212-])(\d*)(?:d(\d+))?/g), ([, sign, count, sides]) => {
    const die = () => 1 + Math.floor(Math.random() * sides);
    const faces = sides ? Array.from({ length: count || 1 }, die) : [Number(count)];
    const isTaken = sign !== "" && sign !== "+";
    for (const face of faces) total += isTaken ? -face : face;
    return `${sign && (isTaken ? " \u2212 " : " + ")}${sides ? `[${faces.join(", ")}]` : count}`;
  });
  return `${terms.join("")} = ${String(total).replace("-", "\u2212")}`;
}

// Save as roads_adapter.js or .mjs, then run: odds validate roads -- node roads_adapter.js

const SIDES = { B: "banker", P: "player", T: "tie" };
const LOOKS_BACK = { big_eye_boy: 1, small_road: 2, cockroach_pig: 3 };

// Give each mark its cell: down until the streak is stopped, and then right.
function laidOut(marks) {
  const taken = new Set();
  let start = -1, column = 0, row = 0;
  return marks.map((mark, n) => {
    if (mark.mark !== marks[n - 1]?.mark) {
      do start++; while (taken.has(`${start},0`));
      [column, row] = [start, 0];
    } else if (column === start && row < 5 && !taken.has(`${column},${row + 1}`)) row++;
    else column++;
    taken.add(`${column},${row}`);
    return { column, row, ...mark };
  });
}

// Replace this with a call to your scoreboard. Give any of the five roads for "BBPT".
function draw(results) {
  const roads = { big_road: [], big_eye_boy: [], small_road: [], cockroach_pig: [] }, streaks = [];
  [...results].forEach((letter, n) => {
    const last = roads.big_road.at(-1);
    if (letter === "T") return last && last.ties++;
    if (last?.mark !== SIDES[letter]) streaks.push(0);
    roads.big_road.push({ mark: SIDES[letter], ties: last ? 0 : n });
    const depth = streaks[streaks.length - 1]++;
    for (const [road, back] of Object.entries(LOOKS_BACK)) {
      if (streaks.length <= back + (depth ? 0 : 1)) continue;
      const isRed = depth ? streaks.at(-1 - back) !== depth : streaks.at(-2) === streaks.at(-2 - back);
      roads[road].push({ mark: isRed ? "red" : "blue" });
    }
  });
  for (const road in roads) roads[road] = laidOut(roads[road]);
  const bead = (letter, n) => ({ column: Math.floor(n / 6), row: n % 6, mark: SIDES[letter] });
  return { bead_plate: [...results].map(bead), ...roads };
}

// Standard output is for replies alone, so whatever your code logs goes to standard error.
console.log = console.info = console.debug = console.error;

import("node:readline").then(async ({ createInterface }) => {
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = JSON.stringify(await draw(JSON.parse(line).results));
    await new Promise((written) => process.stdout.write(reply + "\n", written));
  }
});

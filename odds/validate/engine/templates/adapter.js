// Save as adapter.js or adapter.mjs, then run: odds validate engine -- node adapter.js

// By Banker's total: the values of Player's third card that Banker draws against.
const ANY = "0123456789";
const AGAINST = [ANY, ANY, ANY, "012345679", "234567", "4567", "67", ""];
const total = (hand) => hand.reduce((sum, card) => sum + "A23456789".indexOf(card[0]) + 1, 0) % 10;

// Replace this with a call to your engine. It must deal `cards`, like "Ks", from the top.
function deal(cards) {
  const player = [cards[0], cards[2]], banker = [cards[1], cards[3]], rest = cards.slice(4);
  if (total(player) < 8 && total(banker) < 8) {
    let bankerDraws = total(banker) <= 5;
    if (total(player) <= 5) {
      player.push(rest.shift());
      bankerDraws = AGAINST[total(banker)].includes(total([player[2]]));
    }
    if (bankerDraws) banker.push(rest.shift());
  }
  const lead = total(player) - total(banker);
  return { player, banker, winner: lead > 0 ? "player" : lead < 0 ? "banker" : "tie" };
}

// Standard output is for replies alone, so whatever your engine logs goes to standard error.
console.log = console.info = console.debug = console.error;

async function main() {
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop();
    let replies = "";
    try {
      for (const line of lines) replies += JSON.stringify(await deal(JSON.parse(line).cards)) + "\n";
    } finally {
      // After a crash too, so that the check can tell which cards caused it.
      await new Promise((written) => process.stdout.write(replies, written));
    }
  }
}

main();

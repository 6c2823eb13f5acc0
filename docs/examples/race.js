// La Course des Tortues, course rules. Check it with:
//     tortues check --command "node race.js" --play
const readline = require("node:readline");

const TURTLES = ["green", "yellow", "blue", "red", "purple"];
const STEPS = [2, 2, 2, 2, 2, 1, 1, 1, 1, 1, -1, -1];
const FINISH = 10;
const HAND = 5;

function shuffled(items) {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
}

// board[square] lists the turtles there, from the bottom up. Square 0 is unused.
const board = Array.from({ length: FINISH + 1 }, () => []);
board[1] = shuffled(TURTLES);

const cards = [...TURTLES, "last"].flatMap((who) => STEPS.map((step) => ({ who, step })));
const discards = [];
let pile = shuffled(cards);

function draw() {
  if (pile.length === 0) pile = shuffled(discards.splice(0));
  return pile.pop();
}

function move({ who, step }) {
  const turtle = who === "last" ? ranking().at(-1) : who;
  const from = board.findIndex((stack) => stack.includes(turtle));
  const to = Math.max(1, Math.min(FINISH, from + step));
  const carried = board[from].splice(board[from].indexOf(turtle));
  board[to].push(...carried);
}

function ranking() {
  return [...board].reverse().flat();
}

function showBoard() {
  const squares = board.flatMap((stack, i) => (stack.length ? [`${i}:`, ...stack] : []));
  console.log("@board", ...squares);
}

function cardName({ who, step }) {
  return `${who}${step > 0 ? "+" : ""}${step}`;
}

async function main(players) {
  const input = readline.createInterface({ input: process.stdin });
  const lines = input[Symbol.asyncIterator]();
  const owned = shuffled(TURTLES).slice(0, players);
  const hands = owned.map(() => Array.from({ length: HAND }, draw));

  for (let seat = 0; board[FINISH].length === 0; seat = (seat + 1) % players) {
    const hand = hands[seat];
    console.log(`@player ${seat + 1} ${owned[seat]}`);
    showBoard();
    console.log("@hand", ...hand.map(cardName));

    const line = await lines.next();
    if (line.done) return;
    const [card] = hand.splice(Number(line.value) - 1, 1);
    move(card);
    discards.push(card);
    hand.push(draw());
  }

  showBoard();
  const best = ranking().find((turtle) => owned.includes(turtle));
  console.log(`@winner ${owned.indexOf(best) + 1}`);
  input.close();
}

main(Number(process.argv[2] ?? 2));

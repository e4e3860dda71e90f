// Simplified Ludo: a six to enter, captures off the safe squares, and an exact roll to get home.
// A roll and a move are one action each, as they are one entry each in the site's log.

const { INVALID_MOVE } = require("boardgame.io/core");

const YARD = -1;
const HOME_PATH = 51;
const HOME = 56;

const squareOf = (player, progress) => (13 * player + progress) % 52;
const isSafe = (square) => [0, 8].includes(square % 13);

function movable(G, player) {
  const canMove = (progress) => (progress === YARD ? G.die === 6 : progress + G.die <= HOME);
  return G.die ? [0, 1, 2, 3].filter((pawn) => canMove(G.pawns[player][pawn])) : [];
}

function roll({ G, playerID, random, events }) {
  if (G.die) return INVALID_MOVE;
  G.die = random.D6();
  if (movable(G, playerID).length) return;
  G.die = null;
  events.endTurn();
}

function move({ G, playerID, events }, pawn) {
  if (!movable(G, playerID).includes(pawn)) return INVALID_MOVE;
  const own = G.pawns[playerID];
  own[pawn] = own[pawn] === YARD ? 0 : own[pawn] + G.die;
  const square = squareOf(playerID, own[pawn]);
  if (own[pawn] < HOME_PATH && !isSafe(square)) capture(G, Number(playerID), square);
  if (G.die !== 6) events.endTurn();
  G.die = null;
}

function capture(G, mover, square) {
  G.pawns.forEach((pawns, player) =>
    pawns.forEach((progress, pawn) => {
      const isThere = progress !== YARD && progress < HOME_PATH && squareOf(player, progress) === square;
      if (isThere && player !== mover) pawns[pawn] = YARD;
    }),
  );
}

const Ludo = {
  name: "ludo",
  setup: () => ({ die: null, pawns: [0, 1, 2, 3].map(() => Array(4).fill(YARD)) }),
  // Not made in advance by the client, so that it acts only on what the server has sent.
  moves: { roll: { move: roll, client: false }, move: { move, client: false } },
  // As on the site, the others play on for their places.
  endIf: ({ G }) => G.pawns.filter((pawns) => pawns.every((progress) => progress === HOME)).length === 3,
  // It would store more states for each action.
  disableUndo: true,
};

module.exports = { Ludo, movable };

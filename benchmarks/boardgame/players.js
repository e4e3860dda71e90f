// node players.js PORT TABLES
// For each number that it reads, every table plays until it has had so many actions. Then it prints their sum.

const { createInterface } = require("node:readline");
const { Client, LobbyClient } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Ludo, movable } = require("./ludo");

const [port, count] = process.argv.slice(2).map(Number);
const server = `http://127.0.0.1:${port}`;

class Table {
  clients = [];

  async sit() {
    const lobby = new LobbyClient({ server });
    const { matchID } = await lobby.createMatch(Ludo.name, { numPlayers: 4 });
    // All join before any connects: the server loses a join that races with a connection.
    const seats = [];
    for (const playerID of "0123") {
      seats.push(await lobby.joinMatch(Ludo.name, matchID, { playerID, playerName: playerID }));
    }
    for (const { playerID, playerCredentials: credentials } of seats) {
      const multiplayer = SocketIO({ server, socketOpts: { transports: ["websocket"], forceNew: true } });
      const client = Client({ game: Ludo, multiplayer, matchID, playerID, credentials, debug: false });
      client.subscribe(() => this.changed?.());
      client.start();
      this.clients.push(client);
      await this.allHave(0);
    }
  }

  get state() {
    return this.clients[0].getState();
  }

  async allHave(actions) {
    while (!this.clients.every((client) => client.getState()?._stateID >= actions)) {
      await new Promise((resolve) => (this.changed = resolve));
    }
  }

  async playTo(actions) {
    while (this.state._stateID < actions && !this.state.ctx.gameover) {
      const { G, ctx, _stateID } = this.state;
      const { moves } = this.clients[ctx.currentPlayer];
      if (G.die) moves.move(movable(G, ctx.currentPlayer).pop());
      else moves.roll();
      await this.allHave(_stateID + 1);
    }
  }
}

async function main() {
  const tables = Array.from({ length: count }, () => new Table());
  for (const table of tables) await table.sit();
  for await (const actions of createInterface({ input: process.stdin })) {
    await Promise.all(tables.map((table) => table.playTo(Number(actions))));
    console.log(tables.reduce((sum, table) => sum + table.state._stateID, 0));
  }
}

main();

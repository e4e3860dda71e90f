// node server.js PORT DATABASE_URL

const { PostgresStore } = require("bgio-postgres");
const { Server } = require("boardgame.io/server");
const { Ludo } = require("./ludo");

const [port, database] = process.argv.slice(2);
// By default it prints every query.
const db = new PostgresStore(database, { logging: false });
Server({ games: [Ludo], db, origins: false }).run({ port: { port: Number(port), host: "127.0.0.1" } });

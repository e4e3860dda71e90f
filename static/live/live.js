import "../live/polling.js";
import "../live/connection.js";
import "../live/pushes.js";
import "../live/upgrade.js";
import "../live/notice.js";
import "../live/rounds.js";
import "../live/title.js";

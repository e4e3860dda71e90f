import "../chat/chat.js";
import "../chat/reactions.js";

import { cards } from "./cards.js";
import { claim } from "./claim.js";
import { plan } from "./plan.js";
import { quickReplies } from "./quick-replies.js";
import { quote } from "./quote.js";

// What is drawn under a line's text, in this order, each under the name of its field in the line.
// A panel is `(value, { say, money, time, now, send, server }, line) => element`.
export const PANELS = {
  plan,
  cards,
  quote,
  claim,
  quick_replies: quickReplies,
};

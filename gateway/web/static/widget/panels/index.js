import { photos } from "../photos.js";
import { cards } from "./cards.js";
import { claim } from "./claim.js";
import { orders } from "./orders.js";
import { plan } from "./plan.js";
import { quickReplies } from "./quick-replies.js";
import { quote } from "./quote.js";
import { signIn } from "./sign-in.js";

// What is drawn under a line's text, in this order, each under the name of its field in the line.
// A panel is `(value, { say, money, time, day, now, send, server }, line) => element`.
export const PANELS = {
  photos,
  cards,
  quote,
  orders,
  claim,
  sign_in: signIn,
  quick_replies: quickReplies,
  plan,
};

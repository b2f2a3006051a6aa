// The chat API, as a browser calls it.

const ANSWER_SECONDS = 15;
const HEADERS_SECONDS = 10;
const SILENCE_SECONDS = 40; // the server pings every 15, so a longer silence is a dead connection
const LONGEST_PAUSE = 15;

export class Refused extends Error {
  constructor(response, problem) {
    super(problem.detail ?? response.statusText);
    this.status = response.status;
    this.kind = problem.type?.split(":").pop();
    this.retryAfter = Number(response.headers.get("Retry-After"));
  }
}

const sleepers = new Set();

/** Ends every `backOff` now. */
export const wake = () => sleepers.forEach((done) => done());

/** Waits before another try: as long as the server asked, or else longer after each failure. */
export function backOff(failures, error) {
  const seconds = error?.retryAfter || Math.min(2 ** failures, LONGEST_PAUSE) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const done = () => {
      sleepers.delete(done);
      resolve();
    };
    sleepers.add(done);
    setTimeout(done, seconds * 1000);
  });
}

async function request(url, { token, body, headers, ...options }) {
  const json = body && !(body instanceof Blob);
  const response = await fetch(url, {
    ...options,
    body: json ? JSON.stringify(body) : body,
    headers: {
      ...headers,
      ...(json && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  });
  if (!response.ok) throw new Refused(response, await response.json().catch(() => ({})));
  return response;
}

/** One try at an answer, read `as` "json" or "blob". A connection that hangs is given up. */
export async function call(url, { seconds = ANSWER_SECONDS, as = "json", ...options } = {}) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), seconds * 1000);
  try {
    return await (await request(url, { ...options, signal: limit.signal }))[as]();
  } finally {
    clearTimeout(timer);
  }
}

/** Server-sent events, by `fetch`: an EventSource could only carry the token in its address. */
export async function* events(url, token, lastId, signal) {
  const connection = new AbortController();
  const close = () => connection.abort();
  signal.addEventListener("abort", close);
  const within = (seconds, promise) => {
    const watchdog = setTimeout(close, seconds * 1000);
    return promise.finally(() => clearTimeout(watchdog));
  };
  try {
    const headers = lastId ? { "Last-Event-ID": lastId } : {};
    const opening = request(url, { token, headers, signal: connection.signal });
    const { body } = await within(HEADERS_SECONDS, opening);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let unread = ""; ; ) {
      const { done, value } = await within(SILENCE_SECONDS, reader.read());
      if (done) return;
      const blocks = (unread + value).split("\n\n");
      unread = blocks.pop();
      for (const block of blocks) {
        const fields = Object.fromEntries(block.split("\n").map((row) => row.split(/: (.*)/s)));
        if (fields.data) yield [fields.event, JSON.parse(fields.data)];
      }
    }
  } finally {
    signal.removeEventListener("abort", close);
    close();
  }
}

// The chat API, as a browser calls it.

export class Refused extends Error {
  constructor(response, problem) {
    super(problem.detail ?? response.statusText);
    this.status = response.status;
    this.kind = problem.type?.split(":").pop();
    this.retryAfter = Number(response.headers.get("Retry-After"));
  }
}

export const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));

async function request(url, { token, body, headers, ...options }) {
  const response = await fetch(url, {
    ...options,
    body: body && JSON.stringify(body),
    headers: {
      ...headers,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
  });
  if (!response.ok) throw new Refused(response, await response.json().catch(() => ({})));
  return response;
}

/** A JSON answer. A lost connection, a server's fault and a short wait are tried again. */
export async function call(url, options = {}) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await (await request(url, { ...options, signal: AbortSignal.timeout(30_000) })).json();
    } catch (error) {
      const brief = error.status === 429 && error.retryAfter <= 5;
      if (attempt === 4 || (error.status < 500 && !brief)) throw error;
      await pause(error.retryAfter || 2 ** attempt / 2);
    }
  }
}

/** Server-sent events, by `fetch`: an EventSource could only carry the token in its address. */
export async function* events(url, token, lastId, signal) {
  const headers = lastId ? { "Last-Event-ID": lastId } : {};
  const reader = (await request(url, { token, headers, signal })).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let unread = "";
  for (;;) {
    // The server pings every 15 seconds, so a long silence is a connection that has died.
    const watchdog = setTimeout(() => reader.cancel(), 40_000);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const fields = Object.fromEntries(block.split("\n").map((row) => row.split(/: (.*)/s)));
      if (fields.data) yield [fields.event, JSON.parse(fields.data)];
    }
  }
}

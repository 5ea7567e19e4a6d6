let token = null;

export function useToken(value) {
  token = value;
}

export function withQuery(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  return String(given) ? `${path}?${given}` : path;
}

export const matchPath = (id, rest = "") => `/api/matches/${encodeURIComponent(id)}${rest}`;

/** Throws an error with the server's own sentence and its `status`. */
export async function request(path, query, { json, ...init } = {}) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(json && { "Content-Type": "application/json" }) };
  const reply = await fetch(withQuery(path, query), { ...init, headers, body: json && JSON.stringify(json) });
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({ detail: `the server answered ${reply.status}` }));
  throw Object.assign(new Error(detail), { status: reply.status });
}

export const getJson = async (...parts) => (await request(...parts)).json();

export const getPicture = async (...parts) => createImageBitmap(await (await request(...parts)).blob());

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

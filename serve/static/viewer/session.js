import { getJson, useToken } from "../shared/api.js";
import { byId } from "../shared/dom.js";

const KEY = "touchline-token";

/** What the server allows us, asking for a token until one is taken. */
export async function signIn() {
  const url = new URL(location);
  let fromUrl = url.searchParams.has("token");
  if (fromUrl) {
    sessionStorage.setItem(KEY, url.searchParams.get("token"));
    url.searchParams.delete("token");
    history.replaceState(null, "", url);
  }
  for (;;) {
    useToken(sessionStorage.getItem(KEY));
    try {
      const session = await getJson("/api/session");
      if (!(fromUrl && session.read_token && session.may_change)) return offerChange(session);
      sessionStorage.removeItem(KEY);
      await ask("The write token is never taken from a URL.");
    } catch (error) {
      if (error.status !== 401) throw error;
      await ask(sessionStorage.getItem(KEY) ? "That token was not accepted." : "");
    }
    fromUrl = false;
  }
}

function offerChange(session) {
  Object.assign(byId("change-token"), { hidden: !session.read_token, onclick: () => ask("").then(() => location.reload()) });
  return session;
}

async function ask(problem) {
  byId("token-problem").textContent = problem;
  byId("sign-in").showModal();
  await new Promise((closed) => (byId("sign-in").onclose = closed));
  if (byId("token").validity.valid) sessionStorage.setItem(KEY, byId("token").value.trim());
  byId("token").value = "";
}

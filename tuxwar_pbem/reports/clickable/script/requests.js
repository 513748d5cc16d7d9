// Asking the server. Addresses are relative, so the link is never written anywhere.

export class RequestFailure extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if no answer came from tuxwar
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {string} [body] with one, it is a POST
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const method = body === undefined ? "GET" : "POST";
  let [status, answer] = [0, Object()];
  try {
    const response = await fetch(path, { method, body, headers: { Accept: "application/json" } });
    [answer, status] = [await response.json(), response.status];
  } catch {
    throw new RequestFailure("No answer came from the server. Try again in a moment.", 0);
  }
  if (status !== 200) throw new RequestFailure(answer.error, status);
  return answer;
}

/** Load the page again, from the top of its report. */
export function startAfresh() {
  history.replaceState(null, "", location.pathname);
  history.scrollRestoration = "manual";
  location.reload();
}

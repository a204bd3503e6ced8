// Requests to the bench's server, which answers only with the token of one of its own pages.
const token = document.querySelector("meta[name=token]").content;

export const byId = (id) => document.getElementById(id);

// Throws an error whose message can be shown.
export async function ask(action, request) {
  const headers = { "Content-Type": "application/json", "X-Rulewright-Token": token };
  const reply = await fetch(`/${action}`, { method: "POST", headers, body: JSON.stringify(request) })
    .then((response) => response.json())
    .catch(() => ({ error: "The server has stopped. Run `rulewright serve` again, and come back from the preview." }));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// The page reads well without this. It adds the choice of a line in the chart, and the replays.
document.documentElement.classList.add("scripted");

for (const button of document.querySelectorAll(".legend button")) {
  button.disabled = false;
  button.ariaPressed = false;
  button.addEventListener("click", () => {
    for (const part of document.querySelectorAll(`[data-line="${button.dataset.line}"]`)) part.classList.toggle("picked");
    button.ariaPressed = button.classList.contains("picked");
  });
}

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((evening) => (evening.open = true)));

async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

const dialog = document.getElementById("replay");
const replays = dialog ? JSON.parse(document.getElementById("replays").textContent) : [];
let cameByLink = false;

async function followAddress() {
  const address = location.hash;
  const [, number, step] = address.match(/^#replay-(\d+)(?:-step-(\d+))?$/) ?? [];
  if (replays[number - 1]) {
    const game = await unpacked(replays[number - 1]);
    if (location.hash !== address) return;
    if (!dialog.open) dialog.showModal();
    document.getElementById("player").focus();
    player.show(game, `#replay-${number}-step-`, step);
    return;
  }
  if (dialog?.open) dialog.close();
  const game = /^#game-\d+$/.test(address) && document.querySelector(address);
  if (game && !game.closest("details").open) {
    game.closest("details").open = true;
    game.scrollIntoView();
  }
}

if (dialog) {
  document.getElementById("close").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => {
    player.stop();
    // Closing is the same as the browser's Back, unless that would leave the page.
    if (location.hash.startsWith("#replay-")) cameByLink ? history.back() : location.replace("#games");
  });
}
addEventListener("hashchange", () => {
  cameByLink = true;
  followAddress();
});
followAddress();

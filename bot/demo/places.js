
// Appended to the preview's script. Its one list of "Kess in #pursuit" entries becomes a row of seats and a row of places.
(() => {
  const picker = document.getElementById("viewer-picker");
  const bar = Object.assign(document.createElement("nav"), { id: "places" });
  document.getElementById("toolbar").prepend(bar);
  document.title = "Setpiece demo";

  function go(seat, place) {
    picker.value = [...picker.options].find((option) => option.text === `${seat} in ${place}`).value;
    picker.dispatchEvent(new Event("change"));
  }

  function row(label, names, current, choose) {
    const group = document.createElement("div");
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", label);
    for (const name of new Set(names)) {
      const button = Object.assign(document.createElement("button"), { textContent: name, onclick: () => choose(name) });
      button.setAttribute("aria-pressed", String(name === current));
      group.append(button);
    }
    return group;
  }

  function draw() {
    const chosen = picker.selectedOptions[0]?.text;
    if (!chosen?.includes(" in ") || bar.dataset.at === chosen) return;
    const beforeReload = !bar.dataset.at && sessionStorage.at;
    if (beforeReload && beforeReload !== chosen) setTimeout(() => go(...beforeReload.split(" in ")));
    bar.dataset.at = sessionStorage.at = chosen;
    const [seat, place] = chosen.split(" in ");
    const entries = [...picker.options].map((option) => option.text.split(" in "));
    bar.replaceChildren(
      row("Seat", entries.map((entry) => entry[0]), seat, (name) => go(name, place)),
      row("Place", entries.map((entry) => entry[1]), place, (name) => go(seat, name)),
    );
  }

  new MutationObserver(draw).observe(picker, { childList: true });

  // "Back to the board" links to discord.com, which knows nothing of this server.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="https://discord.com/channels/"]');
    if (!link) return;
    event.preventDefault();
    const channelId = link.pathname.split("/")[3];
    const there = [...picker.options].find((option) => option.value.endsWith(`-${channelId}`));
    if (there) go(bar.dataset.at.split(" in ")[0], there.text.split(" in ")[1]);
  }, true);
})();

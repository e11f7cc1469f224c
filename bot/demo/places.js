
// Appended to the preview's script. Its one list of "Kess in #pursuit" entries becomes a row of seats and a row of places.
(() => {
  const picker = document.getElementById("viewer-picker");
  const bar = Object.assign(document.createElement("nav"), { id: "places" });
  document.getElementById("toolbar").prepend(bar);
  document.title = "Setpiece demo";
  let following = true;

  function go(seat, place) {
    following = true;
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
    bar.dataset.at = chosen;
    const [seat, place] = chosen.split(" in ");
    const entries = [...picker.options].map((option) => option.text.split(" in "));
    bar.replaceChildren(
      row("Seat", entries.map((entry) => entry[0]), seat, (name) => go(name, place)),
      row("Place", entries.map((entry) => entry[1]), place, (name) => go(seat, name)),
    );
  }

  new MutationObserver(draw).observe(picker, { childList: true });

  // Like Discord, stay at the newest message unless the reader has scrolled away from it.
  const timeline = document.getElementById("channel-timeline");
  const fromEnd = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight;
  const follow = () => following && timeline.scrollTo(0, timeline.scrollHeight);
  for (const gesture of ["wheel", "touchmove", "keyup"]) {
    timeline.addEventListener(gesture, () => requestAnimationFrame(() => (following = fromEnd() < 40)));
  }
  timeline.addEventListener("mousedown", (event) => {
    if (event.target === timeline && event.offsetX > timeline.clientWidth - 16) following = false; // a scrollbar, even an overlaid one
  });
  // Menus and forms open outside the timeline, and their options are gone by the time that a click has bubbled.
  document.addEventListener("click", (event) => {
    if (event.target.closest("button, [role=option]")) following = true;
  }, true);
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
  new MutationObserver(() => requestAnimationFrame(follow)).observe(timeline, { childList: true, subtree: true });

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

// Sends taps to the laptop and shows the pages that come back. It knows no rule of the game, and
// never changes a page itself: whatever is shown has been saved.
(() => {
  "use strict";
  const DOUBLE_TAP_MS = 350, SILENCE_MS = 45000, PATIENCE_MS = 10000, UPLOAD_MS = 120000;
  const root = document.documentElement;
  const phone = document.getElementById("phone"), news = document.getElementById("news");
  const on = (name, handle, options) => document.addEventListener(name, handle, options);

  document.querySelector("form[data-at-once]")?.submit();
  if (!phone && !document.querySelector("[data-waiting]")) return;

  let at = phone?.dataset.at ?? "", digest = phone?.dataset.digest ?? "";
  let stream, watchdog, newsTimer, typingTimer, lastSent, nextTap, pressedAt;
  let busy = false, missed = false, streamed = {};
  const edited = new Set(), scrolls = [];

  // The connection

  function setLive(live) {
    root.classList.toggle("connected", live);
    root.classList.toggle("offline", !live);
  }

  function listenAgainIn(ms) {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => { setLive(false); listen(); }, ms);
  }

  // Each part of a page is null if unchanged. Otherwise it has new lines, and the start and end of
  // each run to keep of the earlier page's lines.
  function patched(earlier, update) {
    const parts = update.parts.map((patch, part) => {
      const lines = earlier.parts?.[part];
      return patch?.flatMap((each) => (Array.isArray(each) ? lines.slice(...each) : each)) ?? lines;
    });
    return { ...update, parts, html: parts.map((lines) => lines.join("\n")).join("") };
  }

  function listen() {
    stream?.close();
    listenAgainIn(PATIENCE_MS);
    const own = stream = new EventSource("/stream?" + new URLSearchParams({ at, has: digest }));
    own.addEventListener("beat", () => { setLive(true); listenAgainIn(SILENCE_MS); });
    own.addEventListener("reload", startOver);
    let last = {};
    own.addEventListener("page", (event) => {
      const update = streamed = last = patched(last, JSON.parse(event.data));
      if (busy) missed = update.digest;
      else show(update, history.replaceState);
    });
    own.onerror = async () => {
      const refused = own.readyState === EventSource.CLOSED;
      own.close();
      setLive(false);
      listenAgainIn(1500);
      if (refused && (await fetch("/stream", { method: "HEAD" }).catch(() => ({}))).status === 403) {
        startOver();
      }
    };
  }

  function startOver() {
    stream.close();
    location.replace("/");
  }

  // Safari drops a stream when the screen locks, and a browser allows a site only six at once.
  on("visibilitychange", () => {
    if (!document.hidden) return listen();
    stream?.close();
    clearTimeout(watchdog);
    root.classList.remove("connected");
  });
  addEventListener("online", listen);
  addEventListener("offline", () => setLive(false));
  addEventListener("pageshow", listen);
  if (!phone) return;

  // Showing a page

  const pagesIn = (trail) => JSON.parse(trail).map((address) => address.page);

  function show(update, remember) {
    // The browser's own Back changes `at` before the page has come.
    const before = pagesIn(phone.dataset.at), after = pagesIn(update.at);
    const same = `${before}` === `${after}`;
    if (update.at !== at) {
      const url = "/?" + new URLSearchParams({ at: update.at });
      // Safari throws when the address changes very often.
      try { (same ? history.replaceState : remember).call(history, update.at, "", url); } catch {}
    }
    if (!same) {
      scrolls[before.length] = document.getElementById("main").scrollTop;
      edited.clear();
      phone.innerHTML = update.html;
      const back = after.length < before.length && after[0] === before[0];
      document.getElementById("main").scrollTop = back ? scrolls[after.length] : 0;
    } else if (update.digest !== digest || update.done) {
      const topic = () => phone.querySelector("[data-top]")?.dataset.top, was = topic();
      const opened = () => phone.querySelector("[data-opened]"), open = opened()?.dataset.opened;
      Idiomorph.morph(phone, update.html, { morphStyle: "innerHTML", callbacks: keeping });
      if (topic() !== was) document.getElementById("main").scrollTop = 0;
      if (opened()?.dataset.opened !== open) opened()?.scrollIntoView({ block: "nearest" });
    }
    ({ at, digest } = update);
    Object.assign(phone.dataset, { at, digest });
    fitCity();
    placeNews();
  }

  const keeping = {
    beforeNodeMorphed: (old, fresh) => !(edited.has(old) && old.name === fresh.name),
    beforeAttributeUpdated: (name, node) =>
      !(name === "open" || (name === "style" && node.matches("[data-pan]"))),
  };

  function placeNews() {
    if (news.firstChild) news.style.bottom = `${innerHeight - document.getElementById("foot").offsetTop + 6}px`;
  }

  function tell(html, words) {
    clearTimeout(newsTimer);
    news.innerHTML = html;
    if (words) news.firstChild.textContent = words;
    placeNews();
    const ms = (news.querySelector("button") ? 8000 : 2500) + 35 * news.textContent.length;
    if (html) newsTimer = setTimeout(tell, Math.min(ms, 15000), "");
  }

  const complain = (words) => tell('<div class="toast refusal"></div>', words);

  // Sending a tap

  async function send(body, live) {
    const upload = [...body.values()].some((value) => value instanceof File);
    const from = at, had = streamed;
    body.set("at", at);
    body.set("has", had.digest ?? "");
    lastSent = body;
    busy = true;
    root.classList.add("busy");
    let broken = false;
    try {
      const response = await fetch("/take", {
        method: "POST",
        body: upload ? body : new URLSearchParams(body),
        signal: AbortSignal.timeout?.(upload ? UPLOAD_MS : PATIENCE_MS),
      });
      if (response.ok) {
        const update = patched(had, await response.json());
        if (update.done && !live) edited.clear();
        show({ ...update, done: update.done && !live }, history.pushState);
        tell(update.news);
        if (document.querySelector(".thrown")) root.classList.remove("own-dice");
      } else if (response.status === 403) {
        startOver();
      } else {
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        complain((page.getElementById("words") ?? page.body).textContent);
      }
    } catch {
      broken = true;
      setLive(false);
      complain("The laptop did not answer. When it does, this page will show what was saved.");
    }
    busy = false;
    if (broken || at !== from || (missed && missed !== digest)) listen();
    missed = false;
    const next = nextTap;
    nextTap = null;
    next?.();
    root.classList.toggle("busy", busy);
  }

  function take(element, submitter) {
    const { to, token, how = "" } = element.dataset, live = "live" in element.dataset;
    const body = element.tagName === "FORM" ? new FormData(element) : new FormData();
    if (submitter?.name) body.append(submitter.name, submitter.value);
    const ways = [how, root.classList.contains("own-dice") ? "real_dice" : ""];
    if ("changesOnly" in element.dataset) ways.push("changes_only");
    body.set("to", to);
    body.set("token", token ?? "");
    body.set("how", ways.join(" "));
    if (busy) nextTap = () => send(body, live);
    else send(body, live);
  }

  // The laptop answers so quickly that the second half of a double tap would land on the new page.
  function isSecondTap(event) {
    const [time, x, y] = (root.dataset.tapped ?? "-9999 0 0").split(" ").map(Number);
    const near = Math.hypot(event.clientX - x, event.clientY - y) < 40;
    return event.isTrusted && event.detail > 0 && near && event.timeStamp - time < DOUBLE_TAP_MS;
  }

  on("click", (event) => {
    const hit = (selector) => event.target.closest(selector);
    const pressed = hit("button, [data-to]:not(form), [data-why-not]");
    if (!pressed) return hit("#news") && tell("");
    const { to, whyNot, override, step, face } = pressed.dataset;
    if (to || override || (pressed.form && pressed.type === "submit")) {
      if (isSecondTap(event)) return event.preventDefault();
      root.dataset.tapped = [event.timeStamp, event.clientX, event.clientY].join(" ");
    }
    if (hit("[data-pan]") && hasDragged(event)) return;
    if (whyNot) complain(whyNot);
    else if (to) take(pressed);
    else if (override && !busy) {
      lastSent.delete("override");
      for (const key of JSON.parse(override)) lastSent.append("override", key);
      send(lastSent);
    } else if (step || face) {
      const box = step ? pressed.parentNode.querySelector("input") : pressed.form.elements.answer;
      if (face) box.value = `${box.value} ${face}`.trim();
      else box.stepUp(Number(step));
      box.dispatchEvent(new Event("input", { bubbles: true }));
    } else if ("ownDice" in pressed.dataset) root.classList.toggle("own-dice");
  });

  on("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.to) take(event.target, event.submitter);
  });

  // A control in a folded section cannot show what is wrong with it.
  on("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);

  on("input", ({ target }) => {
    edited.add(target);
    if ("sieve" in target.dataset) {
      const words = target.value.trim().toLowerCase();
      for (const row of target.form.querySelectorAll(".row")) {
        row.style.display = row.textContent.toLowerCase().includes(words) ? "" : "none";
      }
    }
    if (!target.form?.matches("[data-live][data-to]")) return;
    clearTimeout(typingTimer);
    root.classList.add("busy");
    typingTimer = setTimeout(() => {
      if (target.isConnected) take(target.form);
      else root.classList.toggle("busy", busy);
    }, target.type === "search" ? 150 : 0);
  });

  addEventListener("popstate", () => {
    at = new URLSearchParams(location.search).get("at") ?? "[]";
    digest = "";
    listen();
  });

  on("keydown", (event) => {
    // Enter in a search box would press the form's first button.
    if (event.key === "Enter" && event.target.matches("[data-sieve]")) event.preventDefault();
    if (event.repeat || event.altKey) return;
    if (event.key !== "Escape" && event.target.matches("input, textarea, select")) return;
    const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.replace(" ", "space");
    const keyed = (document.getElementById("veil") ?? phone).querySelectorAll("[data-key]");
    const found = [...keyed].find((each) => each.dataset.key.toLowerCase() === key.toLowerCase());
    if (!found) return;
    event.preventDefault();
    document.activeElement.blur();
    found.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

  // Holding something down, and the map

  const hasDragged = (point) =>
    pressedAt && Math.hypot(point.clientX - pressedAt.x, point.clientY - pressedAt.y) > 10;

  on("pointerdown", (event) => {
    pressedAt = { x: event.clientX, y: event.clientY };
    root.classList.toggle("holding", Boolean(event.target.closest("[data-hold]")));
  }, true);
  for (const name of ["pointerup", "pointercancel", "visibilitychange"]) {
    on(name, () => root.classList.remove("holding"), true);
  }
  on("contextmenu", (event) => event.target.closest("[data-hold], [data-pan]") && event.preventDefault());

  let city, panzoom, lastLook, lastHome;

  function fitCity() {
    const sheet = phone.querySelector("[data-pan]");
    const home = sheet?.parentNode.dataset.focus ?? lastHome;
    if (sheet === city && home === lastHome) return;
    if (city) lastLook = { ...panzoom.getPan(), scale: panzoom.getScale() };
    if (home !== lastHome) [lastHome, lastLook] = [home, undefined];
    panzoom?.destroy();
    if (!(city = sheet)) return;
    const frame = sheet.parentNode, { zoom, focus = "0.5 0.5" } = frame.dataset;
    const scale = lastLook?.scale ?? Number(zoom), [across, down] = focus.split(" ").map(Number);
    const shift = (room, size, part) => (room - size) / 2 / scale + (0.5 - part) * size;
    panzoom = Panzoom(sheet, {
      contain: "outside", minScale: 1, maxScale: 8, step: 0.7, cursor: "", startScale: scale,
      startX: lastLook?.x ?? shift(frame.clientWidth, sheet.clientWidth, across),
      startY: lastLook?.y ?? shift(frame.clientHeight, sheet.clientHeight, down),
    });
    // Panzoom measures the sheet before its first pan, which may come before it has drawn the scale.
    sheet.style.transform = `scale(${panzoom.getScale()})`;
    frame.onwheel = panzoom.zoomWithWheel;
    // Chrome would take a flick for a fling, and spend the next tap on stopping it.
    frame.ontouchmove = (event) => !hasDragged(event.changedTouches[0]);
  }

  fitCity();
})();

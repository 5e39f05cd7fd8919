// Opens lemmas, steps and defined words in place, saves files from a disk, and puts names first in a search.
(() => {
  const root = document.documentElement.dataset.content_root;
  const all = (selector, inside = document) => [...inside.querySelectorAll(selector)];

  // A page on a disk may not fetch, but it may load a script. Each of ours calls lrhLoaded.
  window.lrhLoaded = content => document.currentScript.deliver(content);
  const load = src => new Promise((deliver, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, deliver, onerror })));

  // Opening in place.

  const OPENERS = "[data-opens], [data-step], [data-hypothesis], svg .word";
  const panels = new WeakMap();

  async function content(opener, panel) {
    const { opens, step, hypothesis, only } = opener.dataset, proof = opener.closest(".proof");
    if (step || hypothesis) {
      const own = all("[data-of]", proof).filter(node => node.dataset.of === proof.dataset.claim);
      const cited = own.find(node => step ? node.dataset.number === step : node.dataset.name === hypothesis);
      const says = Object.assign(document.createElement("div"), { className: "says" });
      says.append(step ? `${step}. ` : "", ...(step ? cited.querySelector(".sentence") : cited.content).cloneNode(true).childNodes);
      all("[aria-expanded]", says).forEach(node => node.removeAttribute("aria-expanded"));
      return panel.append(says);
    }
    const key = opens || /opens-(\S+)/.exec(opener.getAttribute("class"))[1];
    panel.innerHTML = (await load(`${root}parts/${key}.js`)).replaceAll("\ue000", root);
    if (only) panel.replaceChildren(panel.querySelector(".argument"));
  }

  async function toggle(opener) {
    const open = panels.get(opener);
    opener.setAttribute("aria-expanded", !open);
    if (open) return panels.delete(opener), open.remove();
    const panel = Object.assign(document.createElement("div"), { className: "panel", opener });
    await content(opener, panel);
    panel.insertAdjacentHTML("afterbegin", '<button type="button" class="close" aria-label="Close" title="Close">×</button>');
    opener.closest(".line, .says:not(.line > *)").after(panel);
    panels.set(opener, panel);
    await MathJax.typesetPromise([panel]);
  }

  // What was opened is kept in the history, so that Back returns to the page as it was left.
  const left = history.state;  // Sphinx clears it a moment later
  let opened = [], queue = new Promise(ready => addEventListener("load", ready)).then(() => MathJax.startup.promise);
  const remember = () => history.replaceState({ ...history.state, opened, top: scrollY }, "");
  function ask(opener) {
    queue = queue.then(async () => {
      const position = all(OPENERS).indexOf(opener);
      await toggle(opener);
      opened.push(position);
      remember();
    }).catch(() => opener.href && location.assign(opener.href));
  }
  queue = queue.then(async () => {
    const isBack = performance.getEntriesByType("navigation")[0].type === "back_forward";
    if (isBack && left?.opened?.length) {
      for (const position of opened = left.opened) await toggle(all(OPENERS)[position]);
      scrollTo({ top: left.top, behavior: "instant" });
      remember();
    } else if (!isBack) {
      document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });  // typesetting has moved it
    }
  }).catch(() => opened = []);

  // From a disk a browser ignores `download`, so the file comes from its twin script.
  async function save(link) {
    const packed = new Blob([Uint8Array.from(atob(await load(link.href + ".js")), byte => byte.charCodeAt(0))]);
    const content = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: link.download }).click();
  }

  document.addEventListener("click", event => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const near = selector => event.target.closest(selector);
    let found;
    if ((found = near(OPENERS))) {
      event.preventDefault();
      ask(found);
    } else if (near(".panel > .close")) {
      const { opener } = near(".panel");
      ask(opener);
      opener.focus();
    } else if ((found = near("button.more"))) {
      found.nextElementSibling.hidden = false;
      found.remove();
    } else if ((found = near("button.fold"))) {
      const folds = found.classList.toggle("folded");
      all("details.subproof").forEach(details => details.open = !folds);
      found.textContent = `${folds ? "Unfold" : "Fold"} the sub-proofs`;
    } else if ((found = near("a[download]")) && location.protocol === "file:") {
      event.preventDefault();
      save(found);
    } else if (near("a") && opened.length) {
      remember();
    }
  });

  // Search. A name comes first, then the chapters and the claims with the words in their titles.

  const SHORT = { theorem: "thm", proposition: "prop", corollary: "cor", lem: "lemma", equation: "eq", definition: "def" };
  const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const spelled = name => plain(name).replace(/[a-z]+/g, word => Object.hasOwn(SHORT, word) ? SHORT[word] : word)
    .replace(/^eq\W*\((\d+)\)$/, "eq$1").replace(/(?<=[a-z]{2})\.|[\s_-]/g, "");

  function named(query) {
    const words = plain(query).split(/[^\p{L}\d.]+/u).filter(Boolean);
    const rank = ([kind, title, , names]) => {
      if (names.includes(query)) return 0;
      if (names.some(name => spelled(name) === spelled(query))) return 1;
      const own = plain(title).split(/[^\p{L}\d.]+/u);
      if (!words.length || !words.every(word => own.some(one => one.startsWith(word)))) return null;
      return kind === "chapter" ? 2 : 3;
    };
    const ranked = lrhNames.map(entry => [rank(entry), entry]).filter(([place]) => place !== null);
    return ranked.sort((a, b) => a[0] - b[0]).map(([place, [kind, title, address]]) => {
      const [page, anchor] = address.split(".html");
      return [page, title, anchor, kind, place < 3 ? 1000 : 0, page];
    });
  }

  if (document.readyState === "loading") document.addEventListener("readystatechange", dress, { once: true });
  else dress();
  function dress() {
    for (const link of all("a[href*='_sources/']")) {
      link.download = link.getAttribute("href").split("_sources/")[1].replaceAll("/", "-");
      link.removeAttribute("target");
    }
    // A figure shrinks only as far as its labels stay legible. After that it scrolls.
    addEventListener("load", () => all(".cell_output img").forEach(img => img.style.minWidth = `${0.62 * img.naturalWidth}px`));
    if (typeof lrhNames === "undefined") return;
    const inText = Search._performSearch;
    Search._performSearch = (query, ...rest) => {  // its results are worst first
      const ours = named(query.trim()), place = ([page, , anchor]) => page + anchor;
      const theirs = inText(query, ...rest).reverse().filter(one => !ours.some(other => place(other) === place(one)));
      return [...ours.filter(one => one[4]), ...theirs.slice(0, 5), ...ours.filter(one => !one[4]), ...theirs.slice(5)].reverse();
    };
  }
})();

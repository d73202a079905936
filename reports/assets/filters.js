// Filters, buttons that copy, and links that open what they lead to. Pages read without them.
"use strict";

(() => {
  /** The data- attributes that may be filtered by, each with the words for "no filter". */
  const facets = {
    verdict: "All verdicts",
    status: "Any status",
    change: "All changes",
    unit: "All units",
    subject: "All subjects",
    section: "All sections",
  };

  /**
   * @param {ParentNode} root
   * @param {string} selector
   */
  const all = (root, selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

  /**
   * An element's value of a facet, which it may inherit.
   * @param {Element} element
   * @param {string} facet
   */
  const valueOf = (element, facet) => element.closest(`[data-${facet}]`)?.getAttribute(`data-${facet}`);

  /**
   * What a search looks through: not tokens or vectors, whose letters match anything.
   * @param {HTMLElement} item
   */
  function wordsOf(item) {
    const parts = all(item, ".words");
    const texts = (parts.length ? parts : [item]).map((part) => part.textContent);
    return [...texts, valueOf(item, "unit"), valueOf(item, "section")].join(" ").toLowerCase();
  }

  /**
   * @param {HTMLElement[]} elements
   * @returns {HTMLSelectElement[]} a menu for each facet in which the elements vary
   */
  function makeMenus(elements) {
    return Object.entries(facets).flatMap(([facet, everything]) => {
      const values = new Set(elements.flatMap((element) => valueOf(element, facet) ?? []));
      if (values.size < (facet === "verdict" ? 1 : 2)) return [];
      const menu = document.createElement("select");
      menu.name = facet;
      menu.setAttribute("aria-label", `Filter by ${facet}`);
      menu.append(new Option(everything, ""), ...[...values].map((value) => new Option(value, value)));
      return [menu];
    });
  }

  /** @param {HTMLFormElement} form */
  function addFilters(form) {
    const items = all(document, ".item");
    const sets = all(document, ".set");
    const menus = makeMenus([...items, ...sets]);
    if (!items.length && !menus.length) return;
    const words = items.map(wordsOf);
    const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter by text" });
    const tally = document.createElement("output");
    search.setAttribute("aria-label", search.placeholder);

    function apply() {
      const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
      const chosen = menus.filter((menu) => menu.selectedIndex > 0);
      /** @param {Element} element */
      const fits = (element) => chosen.every((menu) => valueOf(element, menu.name) === menu.value);
      // Choosing only a unit or a subject keeps all that its runs have, and its clean runs.
      const narrowed = terms.length > 0 || chosen.some((menu) => !["unit", "subject"].includes(menu.name));
      items.forEach((item, at) => {
        item.hidden = !fits(item) || !terms.every((term) => words[at].includes(term));
      });
      for (const set of sets) set.hidden = !set.querySelector(".item:not([hidden])") && (narrowed || !fits(set));
      for (const extra of all(document, ".extra")) extra.hidden = narrowed;
      tally.value = items.length ? `${items.filter((item) => !item.hidden).length} of ${items.length}` : "";
    }

    form.append(search, ...menus, tally);
    form.addEventListener("input", apply);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.hidden = false;
    apply();
  }

  /** @param {string} hash */
  function reveal(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target?.closest("[hidden]") && filters instanceof HTMLFormElement) {
      filters.reset();
      filters.dispatchEvent(new Event("input"));
    }
    if (target instanceof HTMLDetailsElement) target.open = true;
  }

  /** @param {HTMLElement} text */
  function addCopyButton(text) {
    const button = Object.assign(document.createElement("button"), { textContent: "Copy" });
    button.addEventListener("click", async () => {
      getSelection()?.selectAllChildren(text);
      try {
        await navigator.clipboard.writeText(text.textContent ?? "");
        button.textContent = "Copied";
      } catch {
        button.textContent = "Selected";
      }
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
    text.after(button);
  }

  const filters = document.querySelector("form.filters");
  if (filters instanceof HTMLFormElement) addFilters(filters);
  all(document, ".snippet pre").forEach(addCopyButton);
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a[href^='#']");
    if (link instanceof HTMLAnchorElement) reveal(link.hash);
  });
  reveal(location.hash);
})();

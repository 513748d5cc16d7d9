// The page as a file: the finished sheet is downloaded, copied or put into a mail.
import { data } from "./data.js";
import { button, chips, html, refill } from "./dom.js";
import { sheetText } from "./sheet.js";
import { start } from "./table.js";

/** Mail programs are reported to fail on a link of about 1,600 characters. */
const MOST_LINK = 1500;
/** Every page that is opened from a file can read what another has stored, so this is never kept. */
let password = "";

function mailLink() {
  /** @param {string} text */
  const encoded = (text) => encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%3A", ":");
  const to = encoded(data.sheet.address ?? "").replace("%40", "@");
  return `mailto:${to}?subject=${encoded(data.sheet.subject)}&body=${encoded(sheetText(password).replaceAll("\n", "\r\n"))}`;
}

function download() {
  const href = URL.createObjectURL(new Blob([sheetText(password || null)], { type: "application/yaml" }));
  html("a", { href, download: "orders.yaml" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function finishPanel() {
  const [ways, told] = [html("div"), html("p", { role: "status" })];
  const field = html("input", {
    value: password,
    "aria-label": "Password",
    placeholder: "Password",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: false,
  });
  const picker = html("input", { type: "file", hidden: "" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(sheetText(password || null));
      refill(told, "Copied. Paste it at the top of a reply to the umpire.");
    } catch {
      refill(told, "This browser will not copy. Select the sheet below, or download it.");
    }
  }

  function update() {
    password = field.value.trim();
    const href = mailLink();
    const mail = href.length <= MOST_LINK && html("a", { href, class: "t-main" }, "Mail it");
    refill(
      ways,
      chips("Send the sheet", mail, button("Download orders.yaml", download), button("Copy", copy)),
      !mail && html("p", { class: "t-faint" }, "The sheet is too long for a link that opens a mail."),
    );
  }

  picker.addEventListener("change", async () => {
    const text = (await picker.files?.[0]?.slice(0, 100_000).text()) ?? "";
    field.value = /^password: *["']?([^\s"']+)/m.exec(text)?.[1] ?? "";
    refill(told, !field.value && "That file has no password. Choose the orders.yaml that came with this report.");
    update();
  });
  field.addEventListener("input", update);
  update();
  return [
    html("h4", {}, "A sheet that goes by mail needs your password"),
    html(
      "div",
      { class: "t-goals" },
      field,
      button("From orders.yaml…", () => picker.click()),
      picker,
    ),
    ways,
    told,
  ];
}

start({ label: "Finish", panel: finishPanel });

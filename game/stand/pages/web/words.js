// What the board and the sign say. ?lang=ja or ?lang=en overrides the browser's language.

const ENGLISH = {
  name: "Korokoro",
  otherLanguage: "日本語",
  scores: "Scores",
  level: "Level",
  follow: "Follow the game: {level}",
  today: "Today",
  allTime: "All time",
  ranking: "★ Winners by time, then the rest by size.",
  noScores: "No scores yet. Be the first!",
  more: "Show more",
  gallery: "Latest balls",
  newer: "Newer",
  older: "Older",
  lost: "Reconnecting… Stay on the same Wi-Fi as the game.",
  picked: "Things rolled up: {count}",
  postcardOf: "A postcard of the ball",
  savePostcard: "Save the postcard",
  saveReplay: "Download the replay",
  close: "Close",

  tagline: "Roll it all up! Your phone is the controller.",
  joinWifi: "Join the Wi-Fi",
  stayConnected: "If it says “no internet”, stay\u00a0connected.",
  network: "Network",
  password: "Password",
  scan: "Scan to play",
  noApp: "No app to install.",
  orOpen: "Or open",
  code: "Code",
  howSteer: "Tilt your phone, or use the touch stick",
  howGather: "Roll over small things: they stick",
  howGrow: "Grow, and roll up bigger things",
};

/** @type {typeof ENGLISH} */
const JAPANESE = {
  name: "ころころ",
  otherLanguage: "English",
  scores: "ランキング",
  level: "ステージ",
  follow: "プレイ中のステージ：{level}",
  today: "今日",
  allTime: "歴代",
  ranking: "★はゴール達成（速い順）。そのあとは大きい順。",
  noScores: "まだ記録がありません。一番乗りしよう！",
  more: "もっと見る",
  gallery: "最近のボール",
  newer: "新しい方へ",
  older: "古い方へ",
  lost: "再接続中… ゲームと同じWi-Fiにつないでください。",
  picked: "巻き込んだもの：{count}個",
  postcardOf: "ボールのポストカード",
  savePostcard: "ポストカードを保存",
  saveReplay: "リプレイをダウンロード",
  close: "閉じる",

  tagline: "ころがして、まきこもう！スマホがコントローラー。",
  joinWifi: "Wi-Fiにつなぐ",
  stayConnected: "「インターネットなし」と出ても、\u200b接続したままに。",
  network: "ネットワーク",
  password: "パスワード",
  scan: "読み取ってあそぶ",
  noApp: "アプリはいりません。",
  orOpen: "アドレス",
  code: "コード",
  howSteer: "スマホをかたむけるか、\u200bスティックで操作",
  howGather: "小さいものの上を\u200bころがすと、くっつく",
  howGrow: "大きくなって、\u200b大きいものもまきこもう",
};

const LANGUAGE =
  [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages]
    .map((tag) => tag.toLowerCase().split("-")[0])
    .find((name) => name === "en" || name === "ja") ?? "en";

export const IN_JAPANESE = LANGUAGE === "ja";
export const WORDS = IN_JAPANESE ? JAPANESE : ENGLISH;

/** This page's address with one value changed. @param {string} key @param {string} value */
export function addressWith(key, value) {
  const url = new URL(location.href);
  url.searchParams.set(key, value);
  return url.href;
}

/** Fills each element that has data-text, and makes #language switch. */
export function fillWords() {
  document.documentElement.lang = LANGUAGE;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = WORDS[/** @type {keyof typeof WORDS} */ (element.getAttribute("data-text"))];
  }
  document.getElementById("language")?.addEventListener("click", () => {
    location.replace(addressWith("lang", IN_JAPANESE ? "en" : "ja"));
  });
}

// The page's words in Japanese. "|" marks where a line may break, which Safari cannot tell by itself.

/** @type {typeof import("./english.js").WARNINGS} */
export const WARNINGS = {
  safari: ["接続は|プライベートでは|ありません", "詳細を表示", "このWebサイトを|閲覧"],
  chrome: ["この接続では|プライバシーが|保護されません", "詳細設定", "{host} に|アクセスする|（安全では|ありません）"],
  firefox: ["ご注意ください。", "上級者向けの|情報", "{host} へ進む (危険)"],
};

/** @type {typeof import("./english.js").WORDS} */
export const WORDS = {
  name: "ころころ",
  tagline: "ぜんぶ巻きこもう！",

  joining: "ゲームに|接続中…",
  lost: "再接続中…",
  lostAdvice: "ゲームと同じWi-Fiに|つないだまま|お待ちください。",
  longLost: "ゲームに|つながりません",
  longLostAdvice: "再接続を続けています。|Wi-Fiを確認するか、|QRコードを|読み直してください。",
  full: "ただいま満員です",
  fullAdvice: "空きができたら、|自動で参加します。",
  closed: "ゲームが|終了しました",
  closedAdvice: "ゲームが起動したら、|自動でつながります。",

  codeHeading: "コードを入力",
  codeAdvice: "ゲーム画面に|表示されています。",
  codeLabel: "参加コード",
  join: "参加する",
  wrongCode: "コードが違います。|ゲーム画面を|確認してください。",
  newCode: "コードが変わりました。|入力し直すか、|QRコードを|読み直してください。",
  tooManyGuesses: "入力回数が多すぎます。|少し待ってから|お試しください。",
  version: "ゲームが更新されました。|ページを|再読み込みしてください。",

  tilt: "かたむけ操作",
  tiltAdvice: "スマホをかたむけて|転がそう",
  tiltBadge: "おすすめ",
  stick: "スティック操作",
  stickAdvice: "すぐに遊べます",

  warningTitle: "警告が|1回出ます",
  warningAdvice: "かたむけ操作には|暗号化通信が必要です。|このゲームは|自前の証明書を使うため、|ブラウザが警告を出します。",
  warningGo: "次へ進む",
  useStick: "スティックで遊ぶ",

  readyHeading: "楽な角度で|持ってください",
  readyAdvice: "かたむけると転がります。|画面をなぞると|見回せます。",
  start: "スタート",
  tiltRefused: "センサーの使用が|許可されなかったため、|スティック操作にしました。",
  tiltMissing: "センサーが|見つからないため、|スティック操作にしました。",

  picture: "ゲーム画面",
  dash: "ダッシュ",
  turn: "ターン",
  recentre: "水平",
  view: "視点",
  pause: "ポーズ",
  holdStill: "そのまま|動かさないで",
  getReady: "よーい",
  paused: "ポーズ中",
  resume: "つづける",
  changeControls: "操作方法を変える",
  turnHintsOff: "ヒントを消す",
  turnHintsOn: "ヒントを出す",
  menu: "ステージと設定",
  player: "プレイヤー{number}",
  startOver: "はじめから",
  sticksAt: "{size}で|くっつく",
  tiltLesson: "かたむけて|転がす",
  stickLesson: "たおして|転がす",
  lookLesson: "なぞって|見回す",
  won: "クリア！",
  roundOver: "ナイスころころ！",
  timeUp: "タイムアップ！",
  pickedOne: "1個 巻きこんだ！",
  pickedMany: "{count}個 巻きこんだ！",
  playAgain: "もう一度遊ぶ",
  watching: "ほかの人が|プレイ中です",
};

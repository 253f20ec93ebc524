// The words that a stand adds to the page, in Japanese. "|" marks where a line may break.

export const ORDINALS = /** @type {Record<string, string>} */ ({ other: "" });

/** @type {typeof import("./stand-english.js").WORDS} */
export const WORDS = {
  changeName: "なまえを変える",
  nameHeading: "なまえ",
  nameAdvice: "大きな画面に|表示されます。",
  nameDone: "決定",
  nameKeep: "変えない",
  nameEmpty: "1文字以上|入力してください。",
  nameTooLong: "長すぎます。|短くしてください。",
  nameBlocked: "このなまえは|使えません。|別のなまえに|してください。",

  tiltReady: "準備OK",
  placeBadge: "{place}番目",
  inLine: "番目",
  youAreNext: "次は|あなた！",
  waitShort: "あと1分以内",
  waitMinutes: "あと約{minutes}分",
  waitHours: "あと約|{hours}時間{minutes}分",
  queueAdvice: "大きな画面で|なまえを呼びます。",
  tryTilt: "かたむけ操作にする",
  leave: "列をぬける",
  endTurn: "プレイをやめる",
  tapAgain: "もう一度タップ",
  joinLine: "列にならぶ",

  passedOver: "応答が|ありませんでした。|もう一度だけ|呼びます。",
  missed: "2回呼びましたが、|応答が|ありませんでした。",
  addressFull: "このスマホは|すでに2人分|ならんでいます。",
  queueFull: "列がいっぱいです。|少しあとで|お試しください。",
  removed: "スタッフが|順番を|取り消しました。",
  newcomersFirst: "はじめての人が優先です。|順番が変わる|ことがあります。",
  lostPlace: "接続が切れたため、|ならび直しました。",

  idle: "動かしてください|（あと{seconds}秒）",
  yourTurn: "あなたの|番です！",
  touchToPlay: "タッチして|スタート",

  rolled: "ナイスころころ！",
  rank: "今日の{rank}位|（{count}人中）",
  postcard: "ポストカード",
  board: "ランキング",
  postcardLabel: "ボールのポストカード",
  save: "保存",
  share: "共有",
  holdToSave: "画像の長押しでも|保存できます。",
  holdToSaveApple: "画像を長押しすると|「写真」に|保存できます。",
  postcardFailed: "ポストカードを|作れませんでした。|もどって|やり直してください。",
  back: "もどる",

  elsewhere: "別のタブで|開いています",
  playHere: "ここで遊ぶ",
};

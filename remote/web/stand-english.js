// The words that a stand adds to the page, in English.

/** An ordinal's ending, by Intl.PluralRules' name for its kind. @type {Record<string, string>} */
export const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };

export const WORDS = {
  changeName: "Change your name",
  nameHeading: "Your name",
  nameAdvice: "Everyone sees it on the big screen.",
  nameDone: "OK",
  nameKeep: "Keep my name",
  nameEmpty: "Type at least one letter.",
  nameTooLong: "That is too long. Try a shorter name.",
  nameBlocked: "That name can’t be shown here. Try another.",

  tiltReady: "I’m ready",
  placeBadge: "{place} in line",
  inLine: "in line",
  youAreNext: "You’re next!",
  waitShort: "Under a minute",
  waitMinutes: "About {minutes} min",
  waitHours: "About {hours}\u00a0h {minutes}\u00a0min",
  queueAdvice: "The big screen will call your name.",
  tryTilt: "Switch to tilt",
  leave: "Leave the line",
  endTurn: "End my turn",
  tapAgain: "Sure? Tap again",
  joinLine: "Get in line",

  passedOver: "You missed your call. You get one more.",
  missed: "You missed both calls.",
  addressFull: "This phone already has two places in line.",
  queueFull: "The line is full. Try again soon.",
  removed: "The staff ended your turn.",
  newcomersFirst: "New players go first, so your wait may grow.",
  lostPlace: "You lost your place while you were away, so here is a new one.",

  idle: "Still there? Move within {seconds} s",
  yourTurn: "Your turn!",
  touchToPlay: "Touch to play",

  rolled: "Well rolled!",
  rank: "{rank} of {count} today",
  postcard: "Postcard",
  board: "Best scores",
  postcardLabel: "A postcard of your ball",
  save: "Save",
  share: "Share",
  holdToSave: "Or press and hold the picture.",
  holdToSaveApple: "Press and hold the picture to add it to Photos.",
  postcardFailed: "The postcard could not be made. Go back and try again.",
  back: "Back",

  elsewhere: "Open in another tab",
  playHere: "Play here",
};

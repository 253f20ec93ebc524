// Takes a phone through every screen of a stand, with the mock's longest texts on them.

/** `look(name)` is called on each. The phone must have just arrived at a stand that holds it waiting. */
export async function tourStand(mock, phone, look) {
  const force = async (wanted, ...commands) => {
    for (const command of commands) mock.type(command);
    await phone.waitFor(wanted);
  };
  await phone.waitFor({ screen: "choose", stand: "visitor" });
  await look("choose");
  await phone.act("chooseTilt");
  await look("warning");
  await phone.act("startStick");
  await phone.waitFor({ screen: "queue" });
  await phone.waitForFrames(1);
  await look("queue");

  await phone.rename("rude");
  await phone.waitForText("#name-problem", /./);
  await look("naming");
  await phone.act("goBack");
  await force({ screen: "queue" }, "place 148", "due 30000", "name long", "remark newcomers-first");
  await phone.waitForText("#queue-remark", /./);
  await look("queue-far");
  await force({ screen: "called" }, "remark none", "due 12", "stage called");
  await look("called");
  await force({ screen: "lobby" }, "remark address-full", "stage visiting");
  await look("lobby");

  await force({ screen: "play", phase: "playing" }, "auto", "name long", "stage playing", "phase playing");
  await look("play");
  await force({ phase: "paused" }, "phase paused");
  await look("paused");

  await force({ screen: "outcome" }, "result long", "stage finished");
  await phone.page.locator('#outcome-photo[src^="/photo"]').waitFor();
  await look("outcome-long");
  await force({ screen: "outcome" }, "name japanese", "result japanese");
  await phone.waitForText("#outcome-haul", /\p{sc=Katakana}/u);
  await look("outcome");
  await phone.act("openPostcard");
  await phone.page.locator("#postcard").waitFor();
  await look("keepsake");
  await phone.act("goBack");

  await force({ stand: "house" }, "result unsaved", "house on");
  await look("house-outcome");
  await force({ screen: "lobby" }, "stage visiting");
  await look("house");
}

#include "play/lobby/phrases.h"

#include "platform/libc.h"

#include <stdio.h>
#include <string.h>

// A phrase with a %d or a %s keeps them, in their order.
static const char *const PHRASES[][2] = {
    {"The desk", "つくえの上"},
    {"The living room", "リビング"},
    {"The garden", "おにわ"},
    {"The town", "まち"},
    {"The shrine", "ほこら"},
    {"Race to the finish", "ゴールまで競争"},
    {"Party: together", "みんなで協力"},
    {"Party: against each other", "みんなで対戦"},
    {"Against three bots", "ボット3体と対戦"},
    {"Plain again", "もとにもどった"},
    {"Fire burns hedges", "火は生けがきを燃やす"},
    {"Ice freezes water", "氷は水をこおらせる"},
    {"Earth smashes walls", "土はかべをこわす"},
    {"Air rides the wind", "風は上昇気流にのる"},
    {"Rolled up! Dash to shake free", "巻きこまれた！ダッシュでぬけだせ"},
    {"Tackled!", "体当たりされた！"},
    {"A drawing from the queue!", "お絵かきを巻きこんだ！"},
    {"Player %d", "プレイヤー%d"},
    {"Bot", "ボット"},
    {"Free", "あき"},
    {"Together", "合わせて"},
    {"%s wins!", "%sの勝ち！"},
    {"Starts in %d", "あと%d秒"},
    {"Join, or push a stick or a key", "参加するか、スティックかキーを動かして"},
    {"Finished!", "ゴール！"},
    {"A draw!", "引き分け！"},
    {"You did it!", "クリア！"},
    {"You win!", "あなたの勝ち！"},
    {"1st", "1位"},
    {"2nd", "2位"},
    {"3rd", "3位"},
    {"4th", "4位"},
    {"%s of %d in the party", "%s（%d人で対戦）"},
    {"Together: %s", "合わせて%s"},
    {"Together: %s of %s", "合わせて%s（目標%s）"},
    {"Time: %s", "タイム：%s"},
    {"The goal was %s", "目標は%s"},
    {"Not saved yet: keep your postcard", "まだ保存されていません。ポストカードをどうぞ"},
    {"Reach the finish", "ゴールをめざそう"},
    {"Reach %s", "%sをめざそう"},
    {"Reach %s together", "合わせて%sをめざそう"},
    {"Be first to %s, or biggest", "先に%sか、一番大きく"},
    {"Roll up everything", "ぜんぶ巻きこもう"},
    {"Roll up: %s", "巻きこもう：%s"},
    {"Give up the paused round?", "とちゅうのプレイをやめる？"},
    {"Yes, start the new one", "やめて、新しく始める"},
    {"Where to roll?", "どこで転がす？"},
    {"Beat the clock", "時間内に大きく"},
    {"Race to the size", "タイムアタック"},
    {"No clock", "のんびり"},
    {"Won in", "クリア"},
    {"Best", "ベスト"},
    {"Collection", "コレクション"},
    {"Settings", "設定"},
    {"Smaller", "小さいもの"},
    {"Bigger", "大きいもの"},
    {"Back", "もどる"},
    {"Sensitivity", "感度"},
    {"Invert forward and back", "前後を反転"},
    {"Invert looking round", "カメラの左右を反転"},
    {"Invert looking up", "カメラの上下を反転"},
    {"Reduced motion", "動きをひかえめに"},
    {"Hints", "ヒント"},
    {"Music", "音楽"},
    {"Effects", "効果音"},
    {"Language", "言語"},
    {"Off", "オフ"},
    {"On", "オン"},
    {"Low", "低い"},
    {"Normal", "ふつう"},
    {"High", "高い"},
    {"Automatic", "自動"},
    {"Play here", "ここで遊ぶ"},
    {"Keep rolling", "つづける"},
    {"Start over", "はじめから"},
    {"Play again", "もう一度"},
    {"Turn hints off", "ヒントを消す"},
    {"Turn hints on", "ヒントを出す"},
    {"Levels and settings", "ステージと設定"},
    {"Quit", "終了"},
    {"Tilt your phone. Roll up everything.", "スマホをかたむけて、ぜんぶ巻きこもう。"},
    {"keyboard, mouse or gamepad", "キーボード・マウス・ゲームパッド"},
    {"Paused", "ひと休み"},
    {"keyboard, mouse", "キーボード・マウス"},
    {"gamepad", "ゲームパッド"},
    {"W A S D, right button", "W A S D、右ボタン"},
    {"Q E R F, drag", "Q E R F、ドラッグ"},
    {"left stick", "左スティック"},
    {"right stick", "右スティック"},
    {"Roll", "転がす"},
    {"Look", "見回す"},
    {"Dash", "ダッシュ"},
    {"Turn round", "ふり向く"},
    {"Ride along", "のりこむ"},
    {"Full screen", "全画面"},
    {"Look inside", "中を見る"},
    {"Tilt to roll", "かたむけて転がす"},
    {"Push to roll", "たおして転がす"},
    {"Drag to look", "なぞって見回す"},
    {"The end", "おしまい"},
    {"All rolled up!", "やったね！"},
    {"Time's up!", "時間切れ！"},
    {"A new best!", "自己ベスト！"},
    {"New!", "はじめて！"},
    {"%d thing in %s", "%d個、%s"},
    {"%d things in %s", "%d個、%s"},
    {"next at", "つぎは"},
    {"goal", "目標"},
    {"Now in reach", "巻きこめる！"},
    {"sticks at %s", "%sでくっつく"},
    {"Lifted back to open ground", "広いところへもどしたよ"},
    {"Hints on", "ヒント：オン"},
    {"Hints off", "ヒント：オフ"},
    {"Waiting for the phone to come back", "スマホを待っています"},
    {"Roll!", "スタート！"},
    {"Hold the phone still, however you like", "好きな持ち方で、スマホを止めてね"},
    {"Get ready to roll", "よーい"},
    {"Backspace starts over", "Backspaceではじめから"},
    {"Back starts over", "Backではじめから"},
    {"Start over from the phone", "スマホではじめから"},
    {"Scan to play", "読みとって遊ぼう"},
    {"No network", "ネットワークなし"},
    {"To play with a phone, put", "スマホで遊ぶには、この"},
    {"this computer on Wi-Fi.", "パソコンをWi-Fiにつないでね。"},
    {"The QR code will appear here.", "ここにQRコードが出ます。"},
    {"Use a phone on the same Wi-Fi", "同じWi-Fiのスマホでどうぞ"},
    {"A phone opened the page", "スマホがページを開きました"},
    {"A phone is at the warning", "スマホに警告が出ています"},
    {"Wrong code: scan again", "コードがちがいます"},
    {"The game is full", "満員です"},
    {"That remote needs updating", "リモコンの更新が必要です"},
    {"A phone has joined!", "スマホがつながりました！"},
    {"A phone is playing", "スマホでプレイ中"},
    {"The phone has left", "スマホがはなれました"},
    {"The phone has gone quiet", "スマホの応答がありません"},
    {"For this computer only", "このパソコン専用です"},
    {"This computer is also at", "ほかのアドレス"},
    {"The warning is expected", "この警告は想定どおりです"},
    {"Chrome: Advanced, Proceed", "Chrome：詳細設定、アクセスする"},
    {"Safari: Show Details, then", "Safari：詳細を表示、"},
    {"visit this website", "このWebサイトを閲覧"},
    {"Page won't open?", "ページが開かないときは"},
    {"Join this computer's Wi-Fi.", "パソコンと同じWi-Fiにつなぐ"},
    {"Turn mobile data off.", "モバイル通信をオフにする"},
    {"On guest Wi-Fi? Try a hotspot.", "ゲストWi-Fiならテザリングを試す"},
    {"Or run  korokoro --doctor", "korokoro --doctor を実行する"},
    {"No phone can reach this", "スマホからはつながりません"},
    {"Start without --bind", "--bind なしで起動すると"},
    {"to let one in.", "つながります。"},
};

const char *phrases_say(const char *english, bool in_japanese) {
    for (int i = 0; i < COUNT_OF(PHRASES) && in_japanese; i++) {
        if (strcmp(PHRASES[i][0], english) == 0)
            return PHRASES[i][1];
    }
    return english;
}

const char *phrases_name_of(const Kind *kind, bool in_japanese) {
    return in_japanese && kind->name_ja ? kind->name_ja : kind->name;
}

bool phrases_is_japanese(const char *language) {
    return strcspn(language, "-_.") == 2 && strncasecmp(language, "ja", 2) == 0;
}

// Rounded down, so that the size shown is never one that the ball has not reached.
ShortText phrases_length(double metres) {
    ShortText label;
    metres += 1e-7;
    if (metres < 1)
        snprintf(label.text, sizeof label.text, "%.1f cm", floor(metres * 1000) / 10);
    else
        snprintf(label.text, sizeof label.text, "%.2f m", floor(metres * 100) / 100);
    return label;
}

ShortText phrases_clock(double seconds) {
    ShortText label;
    snprintf(label.text, sizeof label.text, "%d:%02d", (int)seconds / 60, (int)seconds % 60);
    return label;
}

#include "stand/likeness.h"

#include "core/memory.h"

#define LIKE(size_m, english, japanese)                                                            \
    { size_m, "As big as " english, japanese "くらいの大きさ" }

// By the thing's longest side.
static const struct {
    double size_m;
    const char *english, *japanese;
} THINGS[] = {
    LIKE(0, "a grain of rice", "米つぶ"),
    LIKE(0.015, "a marble", "ビー玉"),
    LIKE(0.04, "a ping-pong ball", "ピンポン玉"),
    LIKE(0.067, "a tennis ball", "テニスボール"),
    LIKE(0.09, "an apple", "りんご"),
    LIKE(0.12, "a grapefruit", "グレープフルーツ"),
    LIKE(0.16, "a melon", "メロン"),
    LIKE(0.22, "a football", "サッカーボール"),
    LIKE(0.27, "a watermelon", "スイカ"),
    LIKE(0.33, "a desk globe", "地球儀"),
    LIKE(0.4, "a beach ball", "ビーチボール"),
    LIKE(0.5, "a giant pumpkin", "おばけカボチャ"),
    LIKE(0.6, "a car tyre", "車のタイヤ"),
    LIKE(0.7, "a bicycle wheel", "自転車の車輪"),
    LIKE(0.85, "a washing machine", "洗濯機"),
    LIKE(1.0, "an armchair", "ひじかけ椅子"),
    LIKE(1.3, "a bale of hay", "干し草ロール"),
    LIKE(1.7, "a grown-up", "おとな"),
    LIKE(2.2, "a telephone box", "電話ボックス"),
    LIKE(3, "an elephant", "ゾウ"),
    LIKE(5, "a giraffe", "キリン"),
    LIKE(7.5, "a house", "家"),
    LIKE(11, "a bus", "バス"),
    LIKE(17, "a hot-air balloon", "熱気球"),
    LIKE(25, "a blue whale", "シロナガスクジラ"),
    LIKE(45, "a castle", "お城"),
    LIKE(70, "a jumbo jet", "ジャンボジェット"),
    LIKE(100, "a Ferris wheel", "観覧車"),
    LIKE(300, "a skyscraper", "超高層ビル"),
};

const char *likeness_of(double diameter_m, bool in_japanese) {
    int at = 0;
    while (at + 1 < COUNT_OF(THINGS) && THINGS[at + 1].size_m <= diameter_m)
        at++;
    return in_japanese ? THINGS[at].japanese : THINGS[at].english;
}

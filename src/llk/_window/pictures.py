"""Thirty-six pictures, each with an outline of its own, so that colour is never the only clue."""

from collections.abc import Callable

from .pen import Colour, Pen, around

RED, ORANGE, GOLD, GREEN = (214, 48, 55), (236, 116, 24), (232, 168, 12), (46, 148, 66)
TEAL, SKY, BLUE, VIOLET = (10, 146, 146), (38, 150, 222), (36, 84, 190), (128, 66, 190)
PINK, BROWN, SLATE = (228, 78, 150), (138, 86, 46), (56, 64, 80)

Motif = Callable[[Pen], None]
PICTURES: list[tuple[Motif, Colour]] = []  # kind 1 first


def picture(colour: Colour) -> Callable[[Motif], Motif]:
    def register(draw: Motif) -> Motif:
        PICTURES.append((draw, colour))
        return draw

    return register


@picture(RED)
def heart(pen: Pen) -> None:
    pen.blob(50, 28, 58, 8, 76, 11, 97, 16, 95, 40, 92, 62, 50, 93, 8, 62, 5, 40, 3, 16, 24, 11,
             42, 8, 50, 28)  # fmt: skip


@picture(GOLD)
def star(pen: Pen) -> None:
    pen.fill(around(50, 54, 22 if i % 2 else 52, 36 * i) for i in range(10))


@picture(BLUE)
def moon(pen: Pen) -> None:
    pen.disc(52, 50, 45)
    pen.disc(70, 39, 34, pen.paper)


@picture(GREEN)
def fir(pen: Pen) -> None:
    pen.box(43, 76, 57, 98, colour=BROWN)
    for top, half in ((1, 24), (18, 33), (38, 43)):
        pen.polygon(50, top, 50 + half, top + half + 4, 50 - half, top + half + 4)


@picture(ORANGE)
def fish(pen: Pen) -> None:
    pen.blob(1, 50, 34, 0, 78, 50, 34, 100, 1, 50)
    pen.polygon(66, 50, 98, 24, 91, 50, 98, 76)
    pen.disc(22, 45, 5, pen.paper)
    pen.bend(38, 35, 47, 50, 38, 65, width=3, colour=pen.paper)


@picture(VIOLET)
def umbrella(pen: Pen) -> None:
    pen.blob(2, 54, 6, 10, 50, 8, 94, 10, 98, 54)
    for x in (18, 50, 82):
        pen.oval(x, 56, 16, 10, pen.paper)
    pen.bend(50, 48, 50, 66, 50, 84, 50, 95, 39, 95, 29, 95, 29, 84, width=7, colour=SLATE)


@picture(PINK)
def flower(pen: Pen) -> None:
    for petal in range(5):
        pen.disc(*around(50, 53, 29, 72 * petal), 19)
    pen.disc(50, 53, 17, pen.paper)
    pen.disc(50, 53, 12, GOLD)


@picture(SKY)
def drop(pen: Pen) -> None:
    pen.blob(50, 1, 80, 40, 82, 62, 82, 96, 50, 97, 18, 96, 18, 62, 20, 40, 50, 1)
    pen.bend(31, 63, 32, 80, 46, 84, width=5, colour=pen.paper)


@picture(BROWN)
def house(pen: Pen) -> None:
    pen.polygon(50, 4, 99, 50, 84, 50, 84, 94, 16, 94, 16, 50, 1, 50)
    pen.box(70, 12, 81, 40)
    pen.box(40, 60, 60, 99, radius=3, colour=pen.paper)


@picture(SLATE)
def notes(pen: Pen) -> None:
    pen.polygon(30, 14, 91, 2, 91, 22, 30, 34)
    for x, y in ((21, 82), (74, 72)):
        pen.oval(x, y, 17, 14)
        pen.box(x + 9, y - 62, x + 17, y)


@picture(TEAL)
def key(pen: Pen) -> None:
    pen.line(40, 40, 88, 88, width=11)
    pen.line(84, 84, 72, 96, width=9)
    pen.line(68, 68, 56, 80, width=9)
    pen.disc(29, 29, 26)
    pen.disc(27, 27, 11, pen.paper)


@picture(RED)
def cherries(pen: Pen) -> None:
    pen.bend(25, 62, 34, 24, 62, 6, 62, 40, 74, 66, width=5, colour=GREEN)
    pen.blob(62, 6, 88, 0, 96, 24, 72, 30, 62, 6, colour=GREEN)
    pen.disc(24, 72, 21)
    pen.disc(74, 77, 21)


@picture(GOLD)
def bolt(pen: Pen) -> None:
    pen.polygon(44, 1, 78, 1, 58, 37, 84, 37, 30, 100, 43, 56, 18, 56)


@picture(BLUE)
def anchor(pen: Pen) -> None:
    pen.line(50, 22, 50, 90, width=10)
    pen.line(31, 37, 69, 37)
    pen.bend(13, 64, 20, 91, 50, 92, 80, 91, 87, 64, width=9)
    pen.polygon(1, 72, 9, 50, 28, 65)
    pen.polygon(99, 72, 91, 50, 72, 65)
    pen.disc(50, 14, 13)
    pen.disc(50, 14, 6, pen.paper)


@picture(GREEN)
def leaf(pen: Pen) -> None:
    pen.blob(18, 80, -4, 14, 95, 5, 96, 98, 18, 80)
    pen.bend(24, 75, 44, 48, 72, 27, width=4, colour=pen.paper)
    pen.line(7, 95, 20, 79, width=6)


@picture(ORANGE)
def sun(pen: Pen) -> None:
    pen.disc(50, 50, 24)
    for ray in range(8):
        pen.stroke([around(50, 50, 35, 45 * ray), around(50, 50, 46, 45 * ray)], 8)


@picture(VIOLET)
def crown(pen: Pen) -> None:
    pen.polygon(8, 28, 31, 50, 50, 16, 69, 50, 92, 28, 83, 73, 17, 73)
    pen.box(16, 79, 84, 91, radius=3)
    for x, y in ((8, 26), (50, 14), (92, 26)):
        pen.disc(x, y, 7)


@picture(SKY)
def cloud(pen: Pen) -> None:
    pen.box(1, 46, 99, 82, radius=18)
    pen.disc(42, 42, 24)
    pen.disc(69, 47, 16)


@picture(SLATE)
def cat(pen: Pen) -> None:
    pen.oval(50, 60, 44, 35)
    pen.polygon(8, 52, 11, 5, 44, 30)
    pen.polygon(92, 52, 89, 5, 56, 30)
    for x in (32, 68):
        pen.oval(x, 55, 9, 8, pen.paper)
        pen.oval(x, 55, 3, 7)
    pen.polygon(43, 70, 57, 70, 50, 79, colour=pen.paper)


@picture(PINK)
def butterfly(pen: Pen) -> None:
    for side in (-1, 1):
        pen.blob(50, 52, 50 + side * 16, 8, 50 + side * 47, 12, 50 + side * 54, 58, 50, 52)
        pen.blob(50, 52, 50 + side * 46, 56, 50 + side * 36, 89, 50 + side * 8, 94, 50, 52)
        pen.disc(50 + side * 31, 32, 6, pen.paper)
    pen.line(50, 32, 50, 76, width=9, colour=SLATE)


@picture(TEAL)
def boat(pen: Pen) -> None:
    pen.polygon(54, 2, 92, 64, 54, 64)
    pen.polygon(46, 20, 46, 64, 14, 64)
    pen.polygon(2, 71, 98, 71, 80, 94, 20, 94, colour=BROWN)


@picture(BROWN)
def cup(pen: Pen) -> None:
    pen.disc(78, 56, 19)
    pen.disc(78, 56, 10, pen.paper)
    pen.blob(6, 34, 40, 34, 74, 34, 78, 84, 40, 84, 2, 84, 6, 34)
    pen.line(8, 92, 76, 92, width=7)
    for x in (28, 52):
        pen.bend(x, 4, x - 7, 9, x, 14, x + 7, 19, x, 24, width=5)


@picture(RED)
def mushroom(pen: Pen) -> None:
    pen.box(36, 50, 64, 96, radius=9, colour=BROWN)
    pen.blob(2, 58, 6, 7, 50, 6, 94, 7, 98, 58)
    for x, y, radius in ((27, 38, 8), (53, 23, 7), (72, 43, 8)):
        pen.disc(x, y, radius, pen.paper)


@picture(GOLD)
def bell(pen: Pen) -> None:
    pen.disc(50, 86, 12, BROWN)
    pen.disc(50, 9, 7)
    pen.blob(6, 80, 22, 66, 22, 44, 23, 13, 50, 12, 77, 13, 78, 44, 78, 66, 94, 80)


@picture(BLUE)
def snowflake(pen: Pen) -> None:
    for angle in range(0, 360, 60):
        fork = around(50, 50, 27, angle)
        pen.stroke([(50, 50), around(50, 50, 46, angle)], 7)
        pen.stroke([around(*fork, 15, angle - 55), fork, around(*fork, 15, angle + 55)], 6)


@picture(GREEN)
def cactus(pen: Pen) -> None:
    pen.line(50, 13, 50, 86, width=22)
    pen.bend(16, 30, 12, 62, 44, 61, width=15)
    pen.bend(84, 20, 88, 50, 56, 49, width=15)
    pen.line(26, 94, 74, 94, width=9, colour=BROWN)


@picture(ORANGE)
def flag(pen: Pen) -> None:
    pen.blob(18, 12, 38, 0, 56, 12, 74, 23, 94, 12, 94, 34, 94, 56, 74, 67, 56, 56, 38, 44, 18, 56)
    pen.line(15, 7, 15, 95, colour=SLATE)


@picture(VIOLET)
def hourglass(pen: Pen) -> None:
    pen.blob(22, 12, 22, 36, 45, 50, 22, 64, 22, 88, 50, 88, 78, 88, 78, 64, 55, 50, 78, 36, 78, 12)
    pen.polygon(33, 17, 67, 17, 62, 29, 38, 29, colour=pen.paper)
    pen.line(16, 7, 84, 7, width=9, colour=SLATE)
    pen.line(16, 93, 84, 93, width=9, colour=SLATE)


@picture(SKY)
def gem(pen: Pen) -> None:
    pen.polygon(23, 12, 77, 12, 99, 39, 50, 94, 1, 39)
    pen.line(2, 39, 98, 39, width=3, colour=pen.paper)
    pen.line(41, 12, 31, 39, 50, 92, 69, 39, 59, 12, width=3, colour=pen.paper)


@picture(SLATE)
def paw(pen: Pen) -> None:
    pen.blob(50, 46, 64, 46, 78, 72, 86, 96, 50, 89, 14, 96, 22, 72, 36, 46, 50, 46)
    for x, y in ((12, 47), (35, 22), (65, 22), (88, 47)):
        pen.oval(x, y, 11, 15)


@picture(PINK)
def ring(pen: Pen) -> None:
    pen.disc(50, 50, 45)
    pen.disc(50, 50, 25, pen.paper)


@picture(TEAL)
def spiral(pen: Pen) -> None:
    pen.stroke([around(48, 54, 3 + angle / 19, angle + 20) for angle in range(0, 800, 6)], 9)


@picture(RED)
def cross(pen: Pen) -> None:
    pen.line(17, 17, 83, 83, width=22)
    pen.line(83, 17, 17, 83, width=22)


@picture(BROWN)
def squares(pen: Pen) -> None:
    for x in (7, 54):
        for y in (7, 54):
            pen.box(x, y, x + 39, y + 39, radius=5)


@picture(BLUE)
def plane(pen: Pen) -> None:
    pen.line(50, 9, 50, 84, width=15)
    pen.polygon(50, 28, 99, 58, 99, 68, 50, 54, 1, 68, 1, 58)
    pen.polygon(50, 76, 72, 91, 72, 98, 50, 92, 28, 98, 28, 91)


@picture(GREEN)
def glasses(pen: Pen) -> None:
    pen.bend(40, 52, 50, 42, 60, 52, width=6)
    for x, side in ((23, -1), (77, 1)):
        pen.line(x + side * 18, 52, x + side * 10, 22, x, 20, width=6)
        pen.disc(x, 60, 22)
        pen.disc(x, 60, 14, pen.paper)

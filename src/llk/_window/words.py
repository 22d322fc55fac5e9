"""Everything that the window says, in English and Simplified Chinese."""

import locale
import os

LANGUAGES = ("en", "zh")

WORDS = {
    "title": ("Lianliankan", "连连看"),
    "game": ("Game", "游戏"),
    "play": ("Play", "操作"),
    "view": ("View", "视图"),
    "help": ("Help", "帮助"),
    "new_campaign": ("New campaign", "重新闯关"),
    "restart": ("Restart", "重玩本关"),
    "pause": ("Pause", "暂停"),
    "resume": ("Resume", "继续"),
    "save_as": ("Save a copy…", "另存为…"),
    "quit": ("Quit", "退出"),
    "undo": ("Undo", "撤销"),
    "redo": ("Redo", "重做"),
    "hint": ("Hint", "提示"),
    "shuffle": ("Shuffle", "洗牌"),
    "judge": ("Can this still be won?", "还能通关吗？"),
    "autoplay": ("Autoplay", "自动演示"),
    "stop": ("Stop", "停止"),
    "choose": ("Select the tile at the cursor", "选择光标处的牌"),
    "deselect": ("Deselect", "取消选择"),
    "zoom_in": ("Zoom in", "放大"),
    "zoom_out": ("Zoom out", "缩小"),
    "fit": ("Fit to the window", "适合窗口"),
    "how_to_play": ("How to play", "玩法说明"),
    "level": ("Level {} of {}", "第 {} 关 / 共 {} 关"),
    "board": ("{}×{} board", "{}×{} 棋盘"),
    "tiles": ("Tiles {:,}", "剩余 {:,}"),
    "time": ("Time {}", "用时 {}"),
    "best": ("Best {}", "最佳 {}"),
    "welcome": (
        "Match two equal tiles that a line can join. Click, or use the arrows and Space.",
        "找出能用线连起来的两张相同的牌。用鼠标点击，或用方向键和空格键。",
    ),
    "resumed": ("Welcome back. Your campaign is as you left it.", "欢迎回来，已恢复上次的进度。"),
    "paused": ("Paused", "已暂停"),
    "paused_detail": ("Press P, or click, to go on.", "按 P 键或点击继续。"),
    "no_moves": ("No move was left, so the tiles were reshuffled.", "已无牌可连，自动洗牌。"),
    "shuffled": ("The tiles were shuffled.", "已洗牌。"),
    "stuck": (
        "No shuffle can clear these tiles. Undo, or restart.",
        "无论怎样洗牌都无法消完。请撤销或重玩本关。",
    ),
    "cleared": ("Level {} cleared in {}.", "第 {} 关完成，用时 {}。"),
    "record": ("Level {} cleared in {}: your best yet!", "第 {} 关完成，用时 {}，刷新纪录！"),
    "congratulations": ("Congratulations!", "恭喜通关！"),
    "won_campaign": (
        "You cleared the last level. Ctrl+N starts a new campaign.",
        "你完成了最后一关。按 Ctrl+N 重新闯关。",
    ),
    "won_board": ("You cleared the board in {}.", "全部消完，用时 {}。"),
    "thinking": ("Thinking…", "正在思考…"),
    "hinted": ("This pair leads to a win.", "这一对可以通向胜利。"),
    "hinted_unsure": ("This pair can go, though it may not win.", "这一对可以消除，但未必能通关。"),
    "solved": ("Yes, this can still be won.", "能，这一局还能通关。"),
    "unsolvable": (
        "No, this cannot be won as it stands. Undo, or shuffle.",
        "不能，照这样无法通关。请撤销或洗牌。",
    ),
    "unknown": ("Not sure: the solver found no answer in time.", "不确定：未能及时算出结果。"),
    "autoplaying": ("Showing the solution. Press A to stop.", "正在演示解法，按 A 键停止。"),
    "autoplaying_unsure": (
        "Showing the best line found. Press A to stop.",
        "正在演示目前找到的最佳走法，按 A 键停止。",
    ),
    "abandon": ("Give up this campaign and start again?", "要放弃当前进度，从头开始吗？"),
    "saved": ("Saved to {}", "已保存到 {}"),
    "not_saved": ("Could not save, but you can play on. {}", "无法保存，但可以继续游戏。{}"),
    "unreadable": (
        "{}\nThat file is left as it is, and nothing is saved to it until you move it away.",
        "无法读取：{}\n该文件保持原样；把它移走之前，不会向它保存任何内容。",
    ),
    "instructions": (
        "Remove all the tiles, two equal ones at a time. A line must join them through empty "
        "cells. Under the usual rules it may turn twice, and run around the outside.\n\n"
        "Arrows move the cursor, ten cells with Shift. Space or Enter selects.\n\n"
        "On a large board, scroll with the wheel (Shift for sideways) or drag with the right "
        "button. Ctrl and the wheel zoom.",
        "每次消除两张相同的牌，直到全部消完。两张牌之间要能用一条只经过空格的线连起来。"
        "按通常的规则，连线最多拐两次弯，也可以绕到棋盘外面。\n\n"
        "方向键移动光标，按住 Shift 一次移动十格。空格键或回车键选牌。\n\n"
        "棋盘较大时，用滚轮滚动（按住 Shift 横向滚动），或按住右键拖动。按住 Ctrl 滚动可缩放。",
    ),
}


def locale_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    except ValueError:  # a locale that Python does not know
        name = ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


class Words:
    def __init__(self, language: str | None) -> None:
        self._column = LANGUAGES.index(language or locale_language())

    def __call__(self, key: str, *values: object) -> str:
        return WORDS[key][self._column].format(*values)


def as_clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{second:02}"
        if minutes > 59
        else f"{minutes}:{second:02}"
    )

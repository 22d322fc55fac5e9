"""Everything that the window says, in English and Simplified Chinese."""

import locale
import os
import re

LANGUAGES = ("en", "zh")

WORDS = {
    "title": ("Lianliankan", "连连看"),
    "game": ("Game", "游戏"),
    "play": ("Play", "操作"),
    "view": ("View", "视图"),
    "help": ("Help", "帮助"),
    "new_campaign": ("New campaign", "重新闯关"),
    "new_game": ("New game…", "新游戏…"),
    "open": ("Open a board, save, pack or screenshot…", "打开棋盘、存档、关卡包或截图…"),
    "best_times": ("Best times", "最佳成绩"),
    "restart": ("Restart", "重玩本关"),
    "pause": ("Pause", "暂停"),
    "resume": ("Resume", "继续"),
    "save_as": ("Save a copy…", "另存为…"),
    "leave": ("Quit", "退出"),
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
    "not_autosaved": ("Not autosaved", "不会自动保存"),
    "no_reshuffles": ("No automatic shuffles", "不自动洗牌"),
    "campaign": ("Play the campaign, with its own sizes", "闯关（使用各关自己的大小）"),
    "rows": ("Rows", "行数"),
    "cols": ("Columns", "列数"),
    "kinds": ("Kinds of tile", "牌的种类"),
    "ok": ("OK", "确定"),
    "cancel": ("Cancel", "取消"),
    "bad_number": ("{}: give a whole number from 1 to {:,}.", "{}：请输入 1 到 {:,} 的整数。"),
    "odd_size": ("Tiles come in pairs: make one side even.", "牌是成对的：行数或列数须为偶数。"),
    "rule": ("{}: {}", "{}：{}"),
    "max_turns": ("Most turns", "最多拐弯"),
    "max_turns None": ("no limit", "不限"),
    "outside": ("Lines around the outside", "连线绕到外面"),
    "outside True": ("yes", "可以"),
    "outside False": ("no", "不可以"),
    "gravity": ("Gravity", "重力"),
    "gravity none": ("none", "无"),
    "gravity down": ("down", "向下"),
    "gravity up": ("up", "向上"),
    "gravity left": ("left", "向左"),
    "gravity right": ("right", "向右"),
    "gravity out-vertical": ("apart, up and down", "上下分离"),
    "gravity in-vertical": ("together, up and down", "上下集中"),
    "gravity out-horizontal": ("apart, sideways", "左右分离"),
    "gravity in-horizontal": ("together, sideways", "左右集中"),
    "gravity shear-horizontal": ("top half left, bottom half right", "上半向左，下半向右"),
    "gravity shear-vertical": ("left half down, right half up", "左半向下，右半向上"),
    "gravity out": ("away from the centre", "向外扩散"),
    "gravity in": ("towards the centre", "向内集中"),
    "middle": ("Middle line goes with", "中间一行或一列归"),
    "middle first": ("top or left", "上半或左半"),
    "middle second": ("bottom or right", "下半或右半"),
    "welcome": (
        "Match two equal tiles that a line can join. Click, or use the arrows and Space.",
        "找出能用线连起来的两张相同的牌。用鼠标点击，或用方向键和空格键。",
    ),
    "resumed": ("Welcome back. Your campaign is as you left it.", "欢迎回来，已恢复上次的进度。"),
    "paused": ("Paused", "已暂停"),
    "go_on": ("Click, or press Space, to go on.", "点击或按空格键继续。"),
    "no_route": (
        "Those two match, but no line through empty cells joins them.",
        "这两张牌可以配对，但没有只经过空格的连线。",
    ),
    "no_short_route": (
        "Those two match, but no line through empty cells joins them. Most turns: {}.",
        "这两张牌可以配对，但没有只经过空格的连线（最多拐 {} 次弯）。",
    ),
    "dead": ("No move is left. Undo, or shuffle.", "已无牌可连。请撤销或洗牌。"),
    "no_moves": ("No move was left, so the tiles were reshuffled.", "已无牌可连，自动洗牌。"),
    "shuffled": ("The tiles were shuffled.", "已洗牌。"),
    "stuck": (
        "No shuffle can clear these tiles. Undo, or restart.",
        "无论怎样洗牌都无法消完。请撤销或重玩本关。",
    ),
    "cleared": ("Level {} cleared", "第 {} 关完成"),
    "record": ("{}: your best yet!", "{}，刷新纪录！"),
    "helped": ("{}, with help, so it sets no record", "{}（用了提示或自动演示，不计成绩）"),
    "level_time": ("Level {}:  {}", "第 {} 关：{}"),
    "no_times": ("No best times yet.", "还没有成绩。"),
    "times_count": (
        "A time counts in the campaign, under the usual rules, without hints or Autoplay.",
        "只记录按通常规则闯关、且未用提示和自动演示的成绩。",
    ),
    "congratulations": ("Congratulations!", "恭喜通关！"),
    "won_levels": ("You cleared the last level.", "你完成了最后一关。"),
    "won_board": ("You cleared the board.", "全部消完。"),
    "thinking": ("Thinking…", "正在思考…"),
    "hint_solved": ("This pair leads to a win.", "这一对可以通向胜利。"),
    "hint_unknown": ("This pair can go, though it may not win.", "这一对可以消除，但未必能通关。"),
    "hint_unsolvable": (
        "This pair can go, but the board cannot be won as it stands. Undo, or shuffle.",
        "这一对可以消除，但照这样已无法通关。请撤销或洗牌。",
    ),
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
    "abandon": (
        "Give up your saved campaign, at level {}, and start again?",
        "要放弃已保存的闯关进度（第 {} 关），从头开始吗？",
    ),
    "start_over": ("Give up your moves and restart?", "要放弃已走的步数，重玩本关吗？"),
    "save_first": ("This game is not saved. Save it first?", "这局游戏还没有保存。要先保存吗？"),
    "behind": (
        "Another window's campaign is further on, at level {}. It is kept instead of this one.",
        "另一个窗口的进度更靠前（第 {} 关），因此保留那个进度，不保存这一局。",
    ),
    "not_opened": ("Could not open that. {}", "无法打开。{}"),
    "note": ("{}", "{}"),
    "doubtful": (
        "The cells outlined in red ({}) may be misread. Compare them with the screenshot.",
        "红框标出的 {} 格可能识别有误，请对照截图检查。",
    ),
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
        "button. Ctrl (Command on a Mac) and the wheel zoom.",
        "每次消除两张相同的牌，直到全部消完。两张牌之间要能用一条只经过空格的线连起来。"
        "按通常的规则，连线最多拐两次弯，也可以绕到棋盘外面。\n\n"
        "方向键移动光标，按住 Shift 一次移动十格。空格键或回车键选牌。\n\n"
        "棋盘较大时，用滚轮滚动（按住 Shift 横向滚动），或按住右键拖动。"
        "按住 Ctrl（Mac 上为 Command）滚动可缩放。",
    ),
}

# What Tk's own dialogs say. The letter after & is the one for Alt.
TK_CHINESE = {
    "&OK": "确定(&O)",
    "&Cancel": "取消(&C)",
    "&Yes": "是(&Y)",
    "&No": "否(&N)",
    "&Open": "打开(&O)",
    "&Save": "保存(&S)",
    "&Directory:": "文件夹(&D)：",
    "File &name:": "文件名(&N)：",
    "Files of &type:": "文件类型(&T)：",
    'File "%1$s" already exists.\nDo you want to overwrite it?': "“%1$s”已存在。\n要覆盖它吗？",
    'File "%1$s"  does not exist.': "文件“%1$s”不存在。",
    'Directory "%1$s" does not exist.': "文件夹“%1$s”不存在。",
    'Invalid file name "%1$s".': "文件名“%1$s”无效。",
    'Cannot change to the directory "%1$s".\nPermission denied.': "没有权限进入“%1$s”。",
}


def locale_language() -> str:
    """The first that we speak of those in LANGUAGE's list, and then the locale's own."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    try:
        name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    except ValueError:  # a locale that Python does not know
        name = ""
    wanted = [*os.environ.get("LANGUAGE", "").split(":"), name]
    codes = (re.split("[-_.@ ]", name.lower().replace("chinese", "zh"))[0] for name in wanted)
    return next((code for code in codes if code in LANGUAGES), "en")


class Words:
    def __init__(self, language: str | None) -> None:
        self.language = language or locale_language()

    def __call__(self, key: str, *values: object) -> str:
        return WORDS[key][LANGUAGES.index(self.language)].format(*values)

    def choice(self, rule: str, value: object) -> str:
        return str(value) if type(value) is int else self(f"{rule} {value}")


def as_clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{second:02}"
        if minutes > 59
        else f"{minutes}:{second:02}"
    )

"""The commands of a game. Each `do_` method returns what to print, and its docstring is its help."""

from collections.abc import Callable
from contextlib import suppress

from sightstick.cli.naval.words import Words
from sightstick.errors import SightstickError
from sightstick.naval import reports, views
from sightstick.naval.dice import typed_die
from sightstick.naval.fields import FLAGS, ORDER_KEYS, UNIT_KEYS
from sightstick.naval.game import Game
from sightstick.naval.model import Conditions, named
from sightstick.naval.stick import StickSession
from sightstick.naval.turns import SMOKE_TURNS
from sightstick.naval.working import as_json, as_text

MAX_QUIET_TURNS = 20

_SHORT_KEYS = {"speed": "speed_kt", "max_speed": "max_speed_kt"}
_ROLL_KEYS, _ROLL_FLAGS = ("die", "aspect"), ("cued", "distracted", "against_land", "correction")


class Console:
    def __init__(self, game: Game, ask: Callable[[str], str]) -> None:
        self.game, self.session, self._ask = game, StickSession(game), ask
        self._commands = {name[3:]: getattr(self, name) for name in vars(Console) if name.startswith("do_")}

    def run(self, line: str) -> str:
        words = Words(line, self.game.plot)
        return self._commands[named(words.take("a command"), self._commands, "command")](words)

    def do_status(self, words: Words) -> str:
        """status | the whole plot, for the umpire's eyes"""
        return reports.status(self.game)

    def do_odds(self, words: Words) -> str:
        """odds [WHO [TARGET]] | chances and their working, with no roll"""
        groups = [self.game.plot.group(words.name()) for _ in range(2) if words.left]
        words.end()
        return reports.odds(self.game, *({unit.name for unit in group} for group in groups))

    def do_detect(self, words: Words) -> str:
        """detect | roll for every pair that is due in this turn"""
        words.end()
        for odds in self.game.dice_needed():
            die = self._ask_for_die(f"{odds.observer} -> {odds.target} needs {odds.chance} or less. d100: ")
            self.game.roll(*odds[:2], die=die)  # one at a time, so that each is saved as it is typed
        self.game.detect()
        return reports.detection(self.game)

    def do_next(self, words: Words) -> str:
        """next [anyway] | end the turn: contacts lapse and units move"""
        anyway = words.take_if("anyway")
        words.end()
        if self.game.hidden and not (anyway or self.game.detected) and (due := self.game.due()):
            raise SightstickError(
                f"rolls still due in this turn: {len(due)}. Type `detect`, or `next anyway`"
            )
        before = self.game.plot
        return reports.new_turn(self.game, before, self.game.end_turn())

    def do_go(self, words: Words) -> str:
        """go | `next` and `detect`, until a contact is gained or lost"""
        words.end()
        texts = []
        for _ in range(MAX_QUIET_TURNS):
            before = self.game.plot
            if self.game.detected:
                texts.append(self.do_next(words))
            texts.append(self.do_detect(words))
            if any(self.game.plot.held_by(side) != before.held_by(side) for side in before.sides):
                break
        return "\n".join(texts)

    def do_roll(self, words: Words) -> str:
        """roll OBSERVER TARGET [RANGE] | one pair; may add: die 37, aspect narrow, distracted"""
        observer, target, written = words.name(), words.name(), words.until(_ROLL_KEYS + _ROLL_FLAGS)
        range_yd = self.game.sea.range_yd(written) if written else None
        answer = self.game.roll(observer, target, range_yd, **words.fields(_ROLL_KEYS, _ROLL_FLAGS, {}))
        self.session.show(answer)
        return as_text(answer)

    def do_die(self, words: Words) -> str:
        """die N | your d100, for the oldest roll that is waiting for one"""
        die = words.take("the die")
        words.end()
        waiting = self.game.waiting_for_dice()
        if not waiting:
            raise SightstickError("no roll is waiting for a die")
        answer = self.game.roll(*waiting[0], die=die)
        self.session.show(answer)
        return "\n".join([as_text(answer), *(f"Waiting: {one} -> {other}" for one, other in waiting[1:])])

    def do_order(self, words: Words) -> str:
        """order WHO KEY VALUE ... | course 90 speed 25, kind periscope, submerged off"""
        who, fields = words.name(), words.fields(ORDER_KEYS, FLAGS, _SHORT_KEYS)
        return self.game.order(who, fields)

    def do_fire(self, words: Words) -> str:
        """fire WHO [TURNS] | gun flashes, for the next turn's rolls"""
        return self._for_turns(words, "firing")

    def do_starshell(self, words: Words) -> str:
        """starshell TARGET [TURNS] | light a target up, for the next turn's rolls"""
        return self._for_turns(words, "illuminated")

    def do_cue(self, words: Words) -> str:
        """cue TARGET [WHO] [off] | tell WHO where to look (default: the side that holds it)"""
        target, off = words.name(), words.take_if("off")
        who = words.name() if words.left else None
        off = off or words.take_if("off")
        words.end()
        return self.game.cue(target, who, not off)

    def do_smoke(self, words: Words) -> str:
        """smoke WHO [off] | make smoke; or lay a screen: smoke X,Y X,Y [TURNS]"""
        if words.left and "," in words.left[0]:
            start, end = (words.point_mm(self.game.sea.table_units) for _ in range(2))
            turns = words.turns(SMOKE_TURNS)
            words.end()
            return self.game.lay_smoke(start, end, turns)
        who, on = words.name(), words.take_if("on") or not words.take_if("off")
        words.end()
        return self.game.order(who, {"making_smoke": on})

    def do_place(self, words: Words) -> str:
        """place WHO X,Y | move a unit, or a division by its leader"""
        who, at_mm = words.name(), words.point_mm(self.game.sea.table_units)
        words.end()
        return self.game.place(who, at_mm)

    def do_weather(self, words: Words) -> str:
        """weather KEY VALUE ... | visibility 50 night off"""
        return self.game.set_conditions(
            words.fields(Conditions._fields, ("night", "clear_sky", "bioluminescence"), {})
        )

    def do_add(self, words: Words) -> str:
        """add KEY VALUE ... | name "Tern 2" side Blue kind aircraft at 90,60"""
        fields = words.fields(UNIT_KEYS, FLAGS, _SHORT_KEYS)
        return self.game.add_unit(fields | ({"at": fields["at"].split(",")} if "at" in fields else {}))

    def do_remove(self, words: Words) -> str:
        """remove WHO | sunk, landed or gone home"""
        who = words.name()
        words.end()
        return self.game.remove(who)

    def do_aim(self, words: Words) -> str:
        """aim OBSERVER TARGET | open game: choose the pair for the stick's next shot"""
        observer, target = words.name(), words.name()
        words.end()
        self.session.aim(observer, target)
        return "Stand the foot at the observer, and SIGHT the marker at the target."

    def do_guide(self, words: Words) -> str:
        """guide UNIT | hidden game: have the stick show where its model goes"""
        name = words.name()
        words.end()
        self.session.guide(name)
        return "FIX on a post, then follow the stick."

    def do_report(self, words: Words) -> str:
        """report SIDE | what that side knows, to read out or hand over"""
        return reports.for_side(self.game, views.side_view(self.game, " ".join(words.left)))

    def do_rolls(self, words: Words) -> str:
        """rolls [FILE.csv] | this turn's working, or the whole game's in a file"""
        if words.left:
            return reports.export_rolls(self.game, " ".join(words.left))
        texts = (as_text(as_json(*roll)) for roll in self.game.rolls())
        return "\n".join(texts) or "No roll has been made in this turn."

    def do_log(self, words: Words) -> str:
        """log | every step so far"""
        return reports.log(self.game)

    def do_undo(self, words: Words) -> str:
        """undo | take back the last step; the log keeps it, and its dice stand"""
        words.end()
        return self.game.undo()

    def do_help(self, words: Words) -> str:
        """help, quit | WHO is a unit, a division or a side"""
        return reports.columns([str(command.__doc__).split(" | ") for command in self._commands.values()])

    def _ask_for_die(self, question: str) -> int:
        fault = ""
        with suppress(EOFError):
            while answer := self._ask(fault + question).lower().removeprefix("die").strip():
                try:
                    return typed_die(answer)
                except SightstickError as error:
                    fault = f"{error}. An empty line stops.\n"
        raise SightstickError("dice are still needed. Those typed are saved, and `detect` goes on from here")

    def _for_turns(self, words: Words, flag: str) -> str:
        who, off, turns = words.name(), words.take_if("off"), words.turns(1)
        words.end()
        return self.game.order(who, {flag: not off}, turns)

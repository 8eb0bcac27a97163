"""The bot against a scripted server on loopback, with python-chess as the referee."""

import os
import random
import socket
import subprocess
import tempfile
import unittest

import chess
from chess.variant import AtomicBoard

PROGRAM = os.environ["PLYWEIGHT"]
SECRET = "opensesame"


class Connection:
    def __init__(self, listener):
        self.socket = listener.accept()[0]
        self.socket.settimeout(60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.lines, self.dice, self.heard = self.socket.makefile("r"), random.Random(1), []

    def write(self, text):
        """Sends it in pieces that split the lines."""
        data = text.replace("\n", "\n\r").encode("latin1")
        while data:
            length = self.dice.randint(1, 60)
            self.socket.sendall(data[:length])
            data = data[length:]

    def tell(self, *lines):
        self.write("\x07" + "".join(f"{line}\nfics% " for line in lines))

    def read(self):
        """The next command that is not chat or a setting."""
        for line in self.lines:
            self.heard.append(line.rstrip("\n"))
            if not line.startswith(("say ", "set ", "iset ")):
                return self.heard[-1]
        return None

    def close(self):
        self.lines.close()
        self.socket.close()


def style_12(board, bot, number, fine):
    ranks = str(board).replace(" ", "").replace(".", "-").split()
    rights = [
        int(bool(board.clean_castling_rights() & rook)) for rook in (1 << 7, 1, 1 << 63, 1 << 56)
    ]
    passed = -1 if board.ep_square is None else board.ep_square % 8
    left, took = (20000, "(0:00.000)") if fine else (20, "(0:00)")
    fields = ["<12>", *ranks, "W" if board.turn else "B", passed, *rights, board.halfmove_clock]
    fields += [number, "ann", "bob", 1 if board.turn == bot else -1, 1, 0, 39, 39, left, left]
    return " ".join(map(str, [*fields, board.fullmove_number, "none", took, "none", 0, 0, 0]))


class Fics(unittest.TestCase):
    def start(self, *options, password=""):
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(60)
        port = str(self.listener.getsockname()[1])
        command = [
            PROGRAM,
            "fics",
            "127.0.0.1",
            "--port",
            port,
            "--level",
            "micro",
            "--retry",
            "50ms",
            *options,
        ]
        self.bot = self.enterContext(
            subprocess.Popen(
                command,
                env={"FICS_PASSWORD": password},
                text=True,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        )
        self.addCleanup(self.bot.kill)

    def greet(self):
        link = Connection(self.listener)
        self.addCleanup(link.close)
        link.write("Welcome\nlogin: ")
        return link, link.read()

    def admit(self):
        link, handle = self.greet()
        link.write('Press return to enter the server as "GuestABCD":\n')
        self.assertEqual((handle, link.read()), ("guest", ""))
        link.tell("**** Starting FICS session as GuestABCD(U) ****")
        self.assertEqual(link.read(), "seek 3 0 unrated atomic")
        return link

    def play(self, link, number, bot, board, word="Creating", plies=300):
        """The other side moves at random. The bot's second move is refused once."""
        link.tell(f"{{Game {number} (ann vs. bob) {word} unrated atomic match.}}")
        refused = None
        while not board.is_game_over() and board.ply() < plies:
            line = style_12(board, bot, number, fine=bot)
            link.tell(
                f"ann says: {line}", f"\\   {{Game {number} (ann vs. bob) ann resigns}} 0-1", line
            )
            if board.turn != bot:
                board.push(link.dice.choice(list(board.legal_moves)))
                continue
            text = link.read()
            if board.fullmove_number == 2 and not refused:
                link.tell(f"Illegal move ({text}).", line)
                refused, text = text, link.read()
                self.assertNotEqual(text, refused)
            if text.startswith("o"):
                board.push_san(text.upper())
            else:
                board.push_uci(text.replace("=", ""))
        return board.result()

    def leave(self, link, status=0):
        link.close()
        said = self.bot.communicate(timeout=60)[0]
        self.assertEqual(self.bot.returncode, status, said)
        self.assertNotIn(SECRET, said)
        return said

    def test_whole_games_with_both_colours(self):
        self.start("--games", "3", "--report")
        link = self.admit()
        link.tell("Challenge: ann (1500) [white] GuestABCD (++++) unrated blitz 3 0.")
        link.tell("Challenge: atomic (1500) GuestABCD (++++) unrated wild/fr 3 0.")
        link.tell("Challenge: ann ( 900) GuestABCD (----) unrated atomic 1 0.")
        self.assertEqual(
            [link.read() for _ in range(3)], ["decline ann", "decline atomic", "accept ann"]
        )
        for number, bot, won in [(5, chess.WHITE, "1-0"), (6, chess.BLACK, "0-1")]:
            self.assertEqual(self.play(link, number, bot, AtomicBoard()), won)
            link.tell(f"{{Game {number} (ann vs. bob) a king exploded}} {won}")
            self.assertTrue(link.read().startswith("seek"))
            self.assertEqual(link.heard[-2], "say Thanks for playing!")
        self.play(link, 7, chess.WHITE, AtomicBoard(), plies=1)
        link.tell(
            "{Game 99 (cy vs. di) cy resigns} 1-0",
            "{Game 7 (ann vs. bob) ann forfeits on time} 0-1",
        )
        self.assertEqual(link.read(), "quit")
        self.assertIn("Congratulations", link.heard[-2])
        self.assertEqual(sum("atomic chess" in line and "abort" in line for line in link.heard), 3)
        self.assertTrue(any(line.startswith("say depth ") for line in link.heard))
        self.leave(link)

    def test_it_aborts_with_no_first_move_and_resumes_after_a_dropped_connection(self):
        self.start("--games", "1", "--first-move", "200ms")
        link, board = self.admit(), AtomicBoard()
        link.tell(
            "{Game 1 (ann vs. bob) Creating unrated atomic match.}",
            style_12(board, chess.BLACK, 1, True),
        )
        self.assertEqual(link.read(), "abort")
        link.tell("{Game 1 (ann vs. bob) Game aborted on move 1} *")
        self.assertTrue(link.read().startswith("seek"))
        link.tell("{Game 8 (ann vs. bob) Creating unrated atomic match.}")
        link.tell('ann would like to abort the game; type "abort" to accept.')
        self.assertEqual(link.read(), "abort")
        link.tell("{Game 8 (ann vs. bob) Game aborted by mutual agreement} *")
        self.assertTrue(link.read().startswith("seek"))
        self.play(link, 2, chess.WHITE, board, plies=2)
        link.close()
        self.greet()[0].close()
        link = self.admit()
        result = self.play(link, 3, chess.WHITE, board, "Continuing")
        link.tell(f"{{Game 3 (ann vs. bob) a king exploded}} {result}")
        self.assertEqual(link.read(), "quit")
        said = self.leave(link)
        self.assertTrue("again in 50ms" in said and "again in 100ms" in said, said)

    def test_a_wrong_password_is_not_tried_again_or_shown(self):
        file = self.enterContext(tempfile.NamedTemporaryFile("w", encoding="utf-8-sig"))
        file.write(f"{SECRET}\r\n")
        file.flush()
        for options, password in [((), SECRET), (("--password-file", file.name), "")]:
            self.start("--handle", "Plybot", *options, password=password)
            link, handle = self.greet()
            link.write("\npassword: \xff\xfb\x01")
            self.assertEqual((handle, link.read()), ("Plybot", SECRET))
            link.write(f"\xff\xfc\x01{SECRET}\n**** Invalid password! ****\nlogin: ")
            self.assertIsNone(link.read())
            self.assertIn("refused the password", self.leave(link, status=1))

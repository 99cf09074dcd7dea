"""The window's side of the host: its settings, its questions, and what comes of using an app."""

from designer.gui.panels.host.chat_page import ChatPage, Transcript
from designer.gui.panels.host.circumstances import Circumstances
from designer.gui.panels.host.navigator import Navigator
from designer.gui.panels.host.player import Player
from designer.gui.panels.host.replies import ReplyOffers
from designer.gui.panels.host.text_beside import TextBeside
from designer.gui.prompts import Prompts
from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    prompts, circumstances = Prompts(shell.workspace.board), Circumstances(shell)
    prompts.network_allowed.connect(circumstances.allow_network)
    shell.workspace.opened.connect(prompts.clear)
    shell.add_banner(circumstances.banner)
    shell.add_banner(prompts)
    transcript = Transcript(shell)
    shell.add_page("drawer", "Chat", lambda: ChatPage(transcript, shell), 35)
    for part in (Player, TextBeside, Navigator, ReplyOffers):
        part(shell)

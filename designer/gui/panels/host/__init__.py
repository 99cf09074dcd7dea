"""The window's side of the host: its settings, its questions, and what comes of using an app."""

from designer.gui.panels.host.app_tools import AppToolCaller
from designer.gui.panels.host.chat_page import ChatPage
from designer.gui.panels.host.host_settings import HostSettings
from designer.gui.panels.host.navigator import Navigator
from designer.gui.panels.host.one_file import OneFileOffer
from designer.gui.panels.host.player import Player
from designer.gui.panels.host.prompt_box import add_floating_prompt_box
from designer.gui.panels.host.recorder import Recorder
from designer.gui.panels.host.replies import ReplyOffers
from designer.gui.panels.host.talk import Talk
from designer.gui.panels.host.text_beside import TextBeside
from designer.gui.panels.host.transcript import Transcript
from designer.gui.prompts import Prompts
from designer.gui.shell import Shell


def install(shell: Shell) -> None:
    prompts, host_settings = Prompts(shell.workspace.board), HostSettings(shell)
    prompts.network_allowed.connect(host_settings.allow_network)
    shell.workspace.opened.connect(prompts.clear)
    shell.add_banner(host_settings.banner)
    shell.add_banner(prompts)
    transcript = Transcript(shell)
    talk = Talk(shell, transcript)
    add_floating_prompt_box(shell, talk)
    shell.add_page("drawer", "Chat", lambda: ChatPage(transcript, shell, talk), 35)
    for part in (Player, Recorder, TextBeside, Navigator, ReplyOffers, AppToolCaller, OneFileOffer):
        part(shell)

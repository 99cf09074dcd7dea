"""A keychain of the tests' own, in the file that TEST_KEYCHAIN names. It has Windows' limit on an entry."""

import json
import os
from pathlib import Path

from keyring.backend import KeyringBackend


class FileKeychain(KeyringBackend):
    priority = 0.1

    def _entries(self):
        path = Path(os.environ["TEST_KEYCHAIN"])
        return json.loads(path.read_bytes()) if path.exists() else {}

    def get_password(self, service, username):
        return self._entries().get(f"{service}:{username}")

    def set_password(self, service, username, password):
        assert password is None or len(password) <= 1280
        entries = self._entries() | {f"{service}:{username}": password}
        Path(os.environ["TEST_KEYCHAIN"]).write_text(json.dumps({k: v for k, v in entries.items() if v}))

    def delete_password(self, service, username):
        self.set_password(service, username, None)

"""The host side of both protocols, with no browser in it: messages in, messages out."""

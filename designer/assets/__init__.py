"""Pictures and fonts: those that an app embeds, and the sample photos beside its fixtures."""

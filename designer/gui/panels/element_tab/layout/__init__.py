"""The Element tab of a layout. Its rows come from the components' declarations."""

"""From a mailbox to a campaign that runs by itself: providers, plain deadlines and schedulers."""

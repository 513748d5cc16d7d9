"""What commands share: blocks' names, dispatches and their riders, and marching to the guns."""

"""The screen that shows a trial's confusions and opens the final for regrouping."""

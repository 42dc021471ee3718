"""The window. Widgets call actions and draw state; they hold no rule."""

"""All that a front end may call: seats, commands and pages.

The window, the phones, the table display, printing and the command line draw pages and send
commands. `service.py` takes the commands; each screen's package builds its pages.
"""

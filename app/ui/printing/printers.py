"""The system's print dialog. Call it through this module, so that tests can stand in."""

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from app.ui.printing.pages import PaperDocument


def confirm(printer: QPrinter, parent: QWidget) -> bool:
    dialog = QPrintDialog(printer, parent)
    accepted = bool(dialog.exec())
    dialog.deleteLater()
    return accepted


def print_document(document: PaperDocument, parent: QWidget) -> str:
    """Ask which printer, and print. Returns where it went, or "" if the player cancels."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(document.title)
    printer.setFullPage(True)
    printer.setPageLayout(document.page_layout())
    if document.two_sided:
        printer.setDuplex(QPrinter.DuplexMode.DuplexLongSide)
    if not confirm(printer, parent):
        return ""
    wanted = printer.pageRanges()
    pages = [i for i in range(len(document.pages)) if wanted.isEmpty() or wanted.contains(i + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    document.print_on(printer, pages * copies)
    return printer.outputFileName() or printer.printerName() or "the printer"

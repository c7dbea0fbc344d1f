"""Prints pages with WebKitGTK. Usage: webkit.py URL PDF [URL PDF...]"""

import sys
from pathlib import Path

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")

from gi.repository import Gtk, WebKit2


def print_page(view, pdf):
    setup, settings = Gtk.PageSetup(), Gtk.PrintSettings()
    setup.set_paper_size(Gtk.PaperSize.new("iso_a4"))
    for side in ("top", "bottom", "left", "right"):
        getattr(setup, f"set_{side}_margin")(12, Gtk.Unit.MM)
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, Path(pdf).as_uri())
    operation = WebKit2.PrintOperation(web_view=view, page_setup=setup, print_settings=settings)
    operation.connect("finished", Gtk.main_quit)
    operation.print_()
    Gtk.main()


def main():
    window, view = Gtk.OffscreenWindow(), WebKit2.WebView()
    window.add(view)
    window.show_all()
    view.connect(
        "load-changed",
        lambda _, event: event == WebKit2.LoadEvent.FINISHED and Gtk.main_quit(),
    )
    for url, pdf in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        view.load_uri(url)
        Gtk.main()
        print_page(view, pdf)


main()

"""The look of the ordinary widgets, from the same theme as the figures."""

from PySide6.QtGui import QPalette

from pac_explorer.figures.theme import PALETTES, Theme
from pac_explorer.resources import resource

_SHEET = """
QWidget {{ font-size: {body}px; color: {ink}; }}
QMainWindow, QDialog, QMenuBar {{ background: {paper}; }}
QMenuBar {{ padding: 2px 4px 0; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {line}; }}
QMenu {{ background: {paper}; border: 1px solid {line}; padding: 4px; }}
QMenu::item:disabled {{ color: {faint}; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {faint}; }}
#top-bar {{ background: {paper}; border-bottom: 1px solid {line}; }}
#offer {{ background: {panel}; border: none; border-bottom: 1px solid {line}; }}
#side, #left[grey="true"] {{ background: {panel}; }}
#topics {{ background: {panel}; }}
#left, #topics {{ border: none; border-right: 1px solid {line}; }}
#editor {{ background: {paper}; border: none; border-right: 1px solid {line}; }}
#source {{ border: none; border-radius: 0; }}
#problems {{ background: {panel}; border: none; border-top: 2px solid {orange}; }}
#problems QLabel {{ color: {orange}; }}
#file-name {{ color: {ink}; font-weight: 600; padding: {pad}px {gap}px; }}
#pages, #overview {{ background: {panel}; border: none; border-radius: 0; outline: none; }}
#pages::item {{ color: {muted}; padding: {pad}px; border-radius: 6px; }}
#pages::item:selected {{ background: {paper}; color: {ink}; }}
#pages::item:selected:focus {{ color: {blue}; }}
#overview::item {{ border: 3px solid transparent; border-radius: 6px; }}
#overview::item:selected {{ background: {panel}; color: {ink}; border-color: {blue}; }}
#right[framed="true"] {{ border: none; border-left: 1px solid {line}; }}
#remarks[divided="true"] {{ border: none; border-top: 1px solid {line}; }}
#edge[cuts="true"] {{ background: {faint}; }}
#switch {{ background: {line}; border-radius: 8px; }}
#tools {{ background: {paper}; border: 1px solid {line}; border-radius: 10px; }}
#popup, #popover {{ background: {paper}; border: 1px solid {faint}; }}
#popup QListWidget {{ border: none; outline: none; }}
#analyses {{ font-weight: 600; }}
#card {{ background: {paper}; border: 1px solid {line}; border-radius: 8px; }}
#card[alarming="true"], #card[state="wrong"] {{ border: 1px solid {orange}; }}
#card[state="right"] {{ border: 1px solid {green}; }}
#card[bare="true"] {{ border: none; background: none; }}
#banner {{ background: {ink}; color: {paper}; border-radius: 6px; padding: 8px 12px; }}
#banner[alarming="true"] {{ background: {orange}; }}
#complaint {{ background: {orange}; color: {paper}; border-radius: 6px; padding: 5px 10px; }}
QLabel[kind="section"] {{ font-weight: 600; padding-top: {pad}px; }}
QLabel[kind="note"] {{ color: {muted}; font-size: {small}px; }}
#verdict {{ font-size: {large}px; font-weight: 600; }}
#verdict[kind="good"] {{ color: {green}; }}
#verdict[kind="bad"] {{ color: {orange}; }}
QPushButton, QToolButton, QComboBox, QLineEdit, QSpinBox, QPlainTextEdit, QListWidget, QTableView {{
    background: {paper}; border: 1px solid {line}; border-radius: 6px; }}
QPushButton {{ padding: {pad}px {gap}px; }}
QToolButton {{ padding: {tool}px {tool}px; }}
#card QToolButton {{ padding: {tool}px 0; }}
QComboBox, QLineEdit, QSpinBox {{ padding: {pad}px 5px; }}
QComboBox {{ padding-left: {gap}px; }}
QPushButton:hover, QToolButton:hover, QComboBox:hover {{ border-color: {faint}; }}
QPushButton:pressed, QToolButton:pressed {{ background: {line}; }}
QPushButton:checked, QToolButton:checked, *[kind="main"] {{ background: {ink}; color: {paper}; border-color: {ink}; }}
QPushButton[kind="main"], QToolButton[kind="main"] {{ background: {ink}; color: {paper}; }}
QPushButton:disabled, QToolButton:disabled, QComboBox:disabled, QLineEdit:disabled {{ color: {faint}; }}
QPushButton[kind="main"]:disabled {{ background: {panel}; border-color: {line}; }}
QPushButton:focus, QToolButton:focus, QComboBox:focus, QLineEdit:focus, QSpinBox:focus, QPlainTextEdit:focus {{
    border-color: {blue}; outline: none; }}
QLineEdit[alarming="true"] {{ border-color: {orange}; }}
QPushButton[kind="tab"] {{ background: none; border: none; border-bottom: 2px solid transparent; border-radius: 0;
    color: {muted}; padding: {pad}px 5px; }}
QPushButton[kind="tab"]:hover {{ color: {ink}; }}
QPushButton[kind="tab"]:checked {{ color: {ink}; border-bottom-color: {ink}; }}
QPushButton[kind="chip"] {{ color: {blue}; font-size: {small}px; font-weight: 600; padding: 2px {gap}px; }}
QPushButton[kind="main"]:focus, QToolButton[kind="main"]:focus, QPushButton:checked:focus {{ background: {blue}; }}
QPushButton[kind="tab"]:focus, QPushButton[kind="tab"]:checked:focus {{ background: none; color: {blue}; }}
QToolButton[kind="icon"], QToolButton[kind="tool"], QToolButton[kind="small"], QToolButton[kind="fold"] {{
    background: none; border-color: transparent; }}
QToolButton[kind="icon"], QToolButton[kind="tool"], QToolButton[kind="framed"] {{ padding: {pad}px; }}
QToolButton[kind="main"] {{ padding: {pad}px {gap}px; }}
QToolButton[kind="small"], QToolButton[kind="fold"] {{ padding: 2px 0; }}
QToolButton[kind="icon"]:hover, QToolButton[kind="tool"]:hover, QToolButton[kind="small"]:hover {{
    background: {line}; }}
QToolButton[kind="tool"]:checked {{ background: {ink}; }}
QToolButton[kind="framed"]:checked {{ background: {line}; color: {ink}; }}
QToolButton[kind="small"]:checked {{ color: {ink}; }}
QToolButton[kind="fold"] {{ color: {muted}; font-size: {small}px; }}
QToolButton[kind="search"] {{ color: {muted}; padding: {pad}px; }}
QToolButton[kind="link"], QPushButton[kind="link"] {{ background: none; border: none; color: {blue}; text-align: left;
    padding: 2px 0; }}
QToolButton[kind="link"]:hover, QPushButton[kind="link"]:hover {{ color: {ink}; }}
QToolButton[kind="segment"] {{ background: none; border: none; color: {muted}; padding: {tool}px 0; }}
QToolButton[kind="segment"]:hover {{ color: {ink}; }}
QToolButton[kind="segment"]:checked {{ background: {paper}; color: {ink}; font-weight: 600; }}
QToolButton[kind="segment"]:disabled {{ color: {faint}; }}
QToolButton[kind="place"] {{ background: none; border: none; border-bottom: 2px solid transparent; border-radius: 0;
    color: {muted}; font-size: {large}px; font-weight: 600; padding: 0 {gap}px; }}
QToolButton[kind="place"]:hover, QToolButton[kind="place"]:checked {{ color: {ink}; }}
QToolButton[kind="place"]:checked {{ border-bottom-color: {ink}; }}
QPushButton[kind="entry"] {{ padding: 0; border-radius: 8px; }}
QPushButton[kind="entry"]:hover {{ border-color: {blue}; }}
QPushButton[kind="topic"] {{ padding: 0; background: none; border-color: transparent; border-radius: 8px; }}
QPushButton[kind="topic"][open="true"] {{ background: {paper}; border-color: {line}; }}
QPushButton[kind="caption"] {{ color: {muted}; font-size: {small}px; padding: 2px; border-color: transparent; }}
QPushButton[kind="topic"]:hover, QPushButton[kind="caption"]:hover {{ border-color: {faint}; }}
QPushButton[kind="topic"]:focus, QPushButton[kind="caption"]:focus {{ border-color: {blue}; }}
QToolButton[kind="quiet"] {{ border-color: transparent; color: {muted}; }}
QToolButton[kind="quiet"]:focus {{ border-color: {blue}; }}
QPushButton[kind="option"] {{ padding: 0; }}
QPushButton[kind="option"][state="picked"] {{ border: 2px solid {gold}; }}
QPushButton[kind="option"][state="right"] {{ border: 2px solid {green}; }}
QPushButton[kind="option"][state="wrong"] {{ border: 2px dotted {orange}; }}
QPushButton[kind="option"]:focus {{ border-style: dashed; }}
QLabel[state="right"] {{ color: {green}; font-weight: 600; }}
QLabel[state="wrong"] {{ color: {orange}; font-weight: 600; }}
QLabel[state="picked"] {{ color: {gold}; font-weight: 600; }}
QLabel[kind="strong"] {{ font-weight: 600; }}
QLabel[kind="large"], QLabel[kind="heading"] {{ font-size: {heading}px; font-weight: 600; }}
QLabel[kind="heading"] {{ padding-top: {arrow}px; }}
QLabel[kind="title"] {{ font-size: {title}px; font-weight: 600; }}
QTabBar::tab {{ color: {muted}; padding: {pad}px {pad}px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {ink}; }}
QTabBar::tab:selected:focus {{ color: {blue}; }}
QTabWidget::pane {{ border: none; }}
QComboBox::drop-down {{ border: none; width: {title}px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{icons}/down.svg"); width: {small}px; height: {small}px; }}
QSpinBox::up-arrow {{ image: url("{icons}/up.svg"); width: {small}px; height: {small}px; }}
QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: {arrow}px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{ background: {paper}; border: 1px solid {line}; }}
QComboBox QAbstractItemView::item {{ padding: {pad}px; }}
QComboBox QAbstractItemView::item:selected {{ background: {line}; color: {ink}; }}
QCheckBox:focus {{ color: {blue}; outline: none; }}
QCheckBox::indicator, QListView::indicator {{ width: {body}px; height: {body}px; border: 1px solid {faint};
    border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QListView::indicator:checked {{ background: {blue}; image: url("{icons}/tick.svg"); }}
QSlider {{ min-height: {arrow}px; }}
QSlider::groove {{ height: 4px; background: {line}; border-radius: 2px; }}
QSlider::handle {{ background: {paper}; border: 2px solid {ink}; width: 12px; margin: -6px 0; border-radius: 8px; }}
QSlider::handle:focus {{ border-color: {blue}; }}
QProgressBar {{ border: none; background: {line}; border-radius: 2px; max-height: 5px; }}
QProgressBar::chunk {{ background: {blue}; border-radius: 2px; }}
QScrollBar {{ background: {panel}; border: none; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {faint}; border-radius: 3px; margin: 1px; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QTextBrowser {{ background: transparent; border: none; }}
"""
_SIZES = {
    "title": 21,
    "heading": 16,
    "small": 12,
    "body": 13,
    "large": 14,
    "pad": 4.6,
    "tool": 3.6,
    "gap": 9,
    "arrow": 18,
}


def style_sheet(theme: Theme) -> str:
    sizes = {name: theme.px(size) for name, size in _SIZES.items()}
    return _SHEET.format(**PALETTES[theme.name], **sizes, icons=(resource("icons") / "lucide").as_posix())


def palette(theme: Theme) -> QPalette:
    role, result = QPalette.ColorRole, QPalette(theme.colour("panel"), theme.colour("paper"))
    roles = {
        "paper": (role.Window, role.Base, role.HighlightedText, role.ToolTipBase),
        "panel": (role.AlternateBase, role.Button),
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "blue": (role.Highlight, role.Link),
    }
    for colour, each in roles.items():
        for one in each:
            result.setColor(one, theme.colour(colour))
    return result

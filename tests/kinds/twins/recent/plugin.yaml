name: recent

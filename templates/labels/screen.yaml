gm_screen: {en: GM screen, de: Spielleiterschirm, fr: Écran du MJ, es: Pantalla del DJ, pt: Escudo do mestre, it: Schermo del master, pl: Ekran MG}
quick_reference: {en: Quick reference, de: Kurzreferenz, fr: Aide de jeu, es: Referencia rápida, pt: Referência rápida, it: Riferimento rapido, pl: Skrót zasad}
cards: {en: Cards, de: Karten, fr: Cartes, es: Cartas, pt: Cartas, it: Carte, pl: Karty}
picture: {en: Picture, de: Bild, fr: Illustration, es: Ilustración, pt: Ilustração, it: Illustrazione, pl: Ilustracja}

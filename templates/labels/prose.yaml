glossary: {en: Glossary, de: Glossar, fr: Glossaire, es: Glosario, pt: Glossário, it: Glossario, pl: Słowniczek}
# The opening and closing double quote, then the single ones.
quotes: {en: “”‘’, de: „“‚‘, fr: «»“”, es: «»“”, pt: “”‘’, it: «»“”, pl: „”«»}
box_example: {en: Example, de: Beispiel, fr: Exemple, es: Ejemplo, pt: Exemplo, it: Esempio, pl: Przykład}
box_note: {en: Note, de: Hinweis, fr: Remarque, es: Nota, pt: Nota, it: Nota, pl: Uwaga}
box_tip: {en: Tip, de: Tipp, fr: Conseil, es: Consejo, pt: Dica, it: Consiglio, pl: Wskazówka}
box_important: {en: Important, de: Wichtig, fr: Important, es: Importante, pt: Importante, it: Importante, pl: Ważne}
box_warning: {en: Warning, de: Warnung, fr: Avertissement, es: Advertencia, pt: Aviso, it: Avvertenza, pl: Ostrzeżenie}
box_caution: {en: Caution, de: Vorsicht, fr: Attention, es: Precaución, pt: Cuidado, it: Attenzione, pl: Ostrożnie}
box_ruling: {en: Ruling, de: Regelauslegung, fr: Arbitrage, es: Interpretación, pt: Interpretação, it: Interpretazione, pl: Rozstrzygnięcie}
box_gm: {en: For the GM, de: Für die Spielleitung, fr: Pour le MJ, es: Para el DJ, pt: Para o mestre, it: Per il master, pl: Dla MG}
